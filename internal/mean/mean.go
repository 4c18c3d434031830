// Package mean averages numbers of any size, and prints them. A big.Float has no
// overflow in reach, and rounds alike on every platform.
package mean

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// A variance is the difference of two large sums, so they need more bits than a result.
const (
	sumBits    = 128
	resultBits = 53
)

// Number returns n, ready for arithmetic.
func Number(n int) *big.Float { return new(big.Float).SetPrec(sumBits).SetInt64(int64(n)) }

// A Sum adds up values and their squares. The zero value is empty.
type Sum struct {
	values, squares, square big.Float
	count                   int
}

// Add takes in a [Number].
func (s *Sum) Add(x *big.Float) {
	s.count++
	s.values.Add(&s.values, x)
	s.squares.Add(&s.squares, s.square.Mul(x, x))
}

// Mean is that of n values: those that were added, and zeros. It is nil if there is
// none, and its standard error is nil unless there are two.
func (s *Sum) Mean(n int) (mean, standardError *big.Float) {
	if n == 0 {
		return nil, nil
	}
	mean = Number(0).Quo(&s.values, Number(n))
	if n == 1 {
		return mean.SetPrec(resultBits), nil
	}
	deviations := Number(0).Mul(mean, &s.values)
	deviations.Sub(&s.squares, deviations)
	if deviations.Sign() < 0 { // by rounding
		deviations = Number(0)
	}
	variance := deviations.Quo(deviations, Number(n-1))
	varianceOfMean := variance.Quo(variance, Number(n))
	return mean.SetPrec(resultBits), Number(0).Sqrt(varianceOfMean).SetPrec(resultBits)
}

// HonestMean is Mean for values that may be very uneven.
//
// A sample of such values usually lacks the largest ones, so its mean and its standard error are both
// too small. The measure of that is its effective size: the number of equal values that would spread
// their weight as evenly. The error is widened as that size falls, and is nil if the sample is too small.
func (s *Sum) HonestMean(n int) (mean, standardError *big.Float) {
	const fewest, fewestEffective = 64, 8
	mean, standardError = s.Mean(n)
	if s.count < fewest {
		return mean, nil
	}
	if standardError.Sign() == 0 {
		return mean, standardError
	}
	widening := Number(fewestEffective)
	widening.Mul(widening, &s.squares).Quo(widening, &s.values).Quo(widening, &s.values)
	if widening.Cmp(Number(1)) > 0 {
		return mean, nil
	}
	return mean, standardError.Mul(standardError, widening.Add(widening, Number(1)))
}

// WithError returns a text such as "2.35e+17 ± 4.1e+15", or "2.35e+17 (rough)" if there is no error.
func WithError(mean, standardError *big.Float) string {
	if standardError == nil {
		return text(mean, 4) + " (rough)"
	}
	return text(mean, 4) + " ± " + text(standardError, 2)
}

// JSON returns null for nil, and a string for a number past float64.
func JSON(x *big.Float) json.RawMessage {
	if x == nil {
		return json.RawMessage("null")
	}
	small, _ := x.Float64()
	if math.IsInf(small, 0) {
		return strconv.AppendQuote(nil, text(x, 15))
	}
	number, _ := json.Marshal(small) // it is finite
	return number
}

// JSONList is JSON for each of some numbers.
func JSONList(numbers []*big.Float) []json.RawMessage {
	list := []json.RawMessage{}
	for _, x := range numbers {
		list = append(list, JSON(x))
	}
	return list
}

// text has so many significant digits, or all the whole ones of a number below a million.
func text(x *big.Float, digits int) string {
	if x == nil || x.IsInf() {
		return "unknown"
	}
	small, _ := x.Float64()
	switch {
	case small < math.Pow10(digits-1):
		return strconv.FormatFloat(small, 'g', digits, 64)
	case small < 1e6:
		return strconv.FormatFloat(small, 'f', 0, 64)
	}
	// x.Text would work out every one of up to 80,000 digits, so x is scaled down first.
	const log10Of2 = 0.301029
	shift := int(float64(x.MantExp(nil)) * log10Of2)
	small, _ = Number(0).Quo(x, powerOfTen(shift)).Float64()
	mantissa, rest, _ := strings.Cut(strconv.FormatFloat(small, 'e', digits-1, 64), "e")
	exponent, _ := strconv.Atoi(rest)
	return fmt.Sprintf("%se+%02d", mantissa, exponent+shift)
}

func powerOfTen(n int) *big.Float {
	power := Number(1)
	for square := Number(10); n > 0; n /= 2 {
		if n%2 == 1 {
			power.Mul(power, square)
		}
		square.Mul(square, square)
	}
	return power
}

// Package mean averages numbers of any magnitude, and formats the results. It uses big.Float, which
// does not overflow in practice and rounds the same way on every platform.
package mean

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// A variance is computed as the difference of two large sums, so the sums need more bits of
// precision than the results do.
const (
	sumBits    = 128
	resultBits = 53
)

// Number returns n as a big.Float with the precision that a [Sum] needs.
func Number(n int) *big.Float { return new(big.Float).SetPrec(sumBits).SetInt64(int64(n)) }

// A Sum adds up values and their squares. The zero value is empty.
type Sum struct {
	values, squares, square big.Float
	count                   int
}

// Add adds x to the sum. The value x must have the precision of a [Number].
func (s *Sum) Add(x *big.Float) {
	s.count++
	s.values.Add(&s.values, x)
	s.squares.Add(&s.squares, s.square.Mul(x, x))
}

// Mean returns the mean of n values, and its standard error. The n values are those that were
// added, padded with zeros. The mean is nil if n is 0, and the standard error is nil if n is less
// than 2.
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
	if deviations.Sign() < 0 { // Only a rounding error can make this negative.
		deviations = Number(0)
	}
	variance := deviations.Quo(deviations, Number(n-1))
	varianceOfMean := variance.Quo(variance, Number(n))
	return mean.SetPrec(resultBits), Number(0).Sqrt(varianceOfMean).SetPrec(resultBits)
}

// MeanWithWidenedError is like Mean, but allows for a heavy-tailed distribution, in which a few
// rare values are far larger than the rest.
//
// A sample from such a distribution usually lacks the largest values, so its mean and its standard
// error are both too small. The risk is measured by the effective sample size, which is the square
// of the sum divided by the sum of the squares. The standard error is widened as the
// effective size falls. It is nil if fewer than 64 values were added, or if
// the effective size is below 8.
func (s *Sum) MeanWithWidenedError(n int) (mean, standardError *big.Float) {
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

// WithError returns a text such as "2.35e+17 ± 4.1e+15", or "2.35e+17 (rough)" if standardError is
// nil.
func WithError(mean, standardError *big.Float) string {
	if standardError == nil {
		return text(mean, 4) + " (rough)"
	}
	return text(mean, 4) + " ± " + text(standardError, 2)
}

// JSON encodes x as a JSON number. It returns null if x is nil, and a string if x is too large for
// a float64.
func JSON(x *big.Float) json.RawMessage {
	if x == nil {
		return json.RawMessage("null")
	}
	small, _ := x.Float64()
	if math.IsInf(small, 0) {
		return strconv.AppendQuote(nil, text(x, 15))
	}
	number, _ := json.Marshal(small) // Marshaling a finite number never fails.
	return number
}

// JSONList applies [JSON] to each of the numbers.
func JSONList(numbers []*big.Float) []json.RawMessage {
	list := []json.RawMessage{}
	for _, x := range numbers {
		list = append(list, JSON(x))
	}
	return list
}

// text formats x with the given number of significant digits. A number below a million keeps all
// the digits of its whole part.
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
	power, _ := Number(0).SetString(fmt.Sprint("1e", shift))
	small, _ = power.Quo(x, power).Float64()
	mantissa, rest, _ := strings.Cut(strconv.FormatFloat(small, 'e', digits-1, 64), "e")
	exponent, _ := strconv.Atoi(rest)
	return fmt.Sprintf("%se+%02d", mantissa, exponent+shift)
}

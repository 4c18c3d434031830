package mean

import (
	"math/big"
	"testing"
)

func TestMeanCountsTheZeros(t *testing.T) {
	t.Parallel()
	var s Sum
	s.Add(Number(2))
	s.Add(Number(10))
	// The mean of 2, 10, 0 and 0 is 3. The squared deviations add up to 68, so the standard error
	// is √(68/3/4), or 2.38.
	if got := WithError(s.Mean(4)); got != "3 ± 2.4" {
		t.Errorf("got %s", got)
	}
}

func TestNumbersOfAnySize(t *testing.T) {
	t.Parallel()
	for number, want := range map[string][2]string{
		"0.012345":     {"0.01235", "0.012345"},
		"999999.4":     {"999999", "999999.4"},
		"9999999":      {"1.000e+07", "9999999"},
		"1.7e308":      {"1.700e+308", "1.7e+308"},
		"1.8e308":      {"1.800e+308", `"1.80000000000000e+308"`},
		"9.8766e77000": {"9.877e+77000", `"9.87660000000000e+77000"`},
	} {
		x, _, _ := big.ParseFloat(number, 10, sumBits, big.ToNearestEven)
		if got := [2]string{text(x, 4), string(JSON(x))}; got != want {
			t.Errorf("%s: got %q", number, got)
		}
	}
}

// Of 100 values that are 1 or 0, the effective size is the number of ones.
func TestAnErrorIsWidenedAsTheEffectiveSizeFalls(t *testing.T) {
	t.Parallel()
	for ones, want := range map[int]string{7: "none", 8: "2", 16: "1.5", 80: "1.1"} {
		var s Sum
		for i := range 100 {
			s.Add(Number(min(max(ones-i, 0), 1)))
		}
		_, plain := s.Mean(100)
		got := "none"
		if _, widened := s.MeanWithWidenedError(100); widened != nil {
			got = text(widened.Quo(widened, plain), 4)
		}
		if got != want {
			t.Errorf("%d ones: the factor is %s, want %s", ones, got, want)
		}
	}
}

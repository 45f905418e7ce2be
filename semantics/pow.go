package semantics

import (
	"math"
	"math/big"
)

// Pow is https://tc39.es/ecma262/#sec-numeric-types-number-exponentiate.
func Pow(x, y float64) float64 {
	if math.IsNaN(y) || math.Abs(x) == 1 && math.IsInf(y, 0) {
		return math.NaN()
	}
	rough := math.Pow(x, y)
	exact := x == math.Trunc(x) && y == math.Trunc(y) && y >= 0 && math.Abs(rough) < 1<<53
	if exact || y == 2 || y == 0.5 || y == 0 || math.Abs(x) == 1 || rough == 0 || math.IsNaN(rough) || math.IsInf(rough, 0) {
		return rough
	}
	return math.Copysign(roundedPow(math.Abs(x), y), rough)
}

// roundedPow is correctly rounded, as V8's pow nearly always is. Go's can be several
// digits out, which would show in print. Each bit of y contributes a square or a square root of x.
func roundedPow(x, y float64) float64 {
	const precision = 160
	wide := func(n float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(n) }
	result := wide(1)
	whole, fraction := math.Modf(math.Abs(y))
	for square := wide(x); whole > 0; whole = math.Floor(whole / 2) {
		if math.Mod(whole, 2) == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	for root, bits := wide(x), 0; fraction > 0 && bits < precision; bits++ {
		root.Sqrt(root)
		if fraction *= 2; fraction >= 1 {
			result.Mul(result, root)
			fraction--
		}
	}
	if y < 0 {
		result.Quo(wide(1), result)
	}
	n, _ := result.Float64()
	return n
}

package builtin

import (
	"math"

	js "github.com/orderchk/orderchk/semantics"
)

func init() {
	js.Globals.Add(
		js.Constant("undefined", js.Undefined),
		js.Constant("NaN", js.Number(math.NaN())),
		js.Constant("Infinity", js.Number(math.Inf(1))),
	)
	js.Globals.Unmodelled = "eval escape unescape BigInt Intl Temporal WebAssembly WeakRef FinalizationRegistry " +
		"SuppressedError DisposableStack AsyncDisposableStack ArrayBuffer SharedArrayBuffer Atomics DataView " +
		"Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array " +
		"Float16Array Float32Array Float64Array BigInt64Array BigUint64Array"
}

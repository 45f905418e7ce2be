package builtin_test

import (
	"fmt"
	"testing"

	"github.com/orderchk/orderchk/semantics/semanticstest"
)

// TestEqualMapsFreezeAlike checks what lets states merge: a map's bytes do not depend on its history.
func TestEqualMapsFreezeAlike(t *testing.T) {
	result, err := semanticstest.Options{Frozen: true}.Run(`
		const keep = (map) => later(() => map)
		const after = (change) => { const map = new Map([['a', 1]]); change(map); keep(map) }
		after((map) => map.set('b', 2))
		after((map) => { map.set('x', 0).set('b', 2).delete('x') })
		after((map) => { map.set('b', 0).set('a', 0); map.delete(map.keys().next().value); map.clear(); map.set('a', 1).set('b', 2) })
		after((map) => { for (let i = 0; i < 500; i++) map.set(i, i); map.set('b', 2); for (const [k, v] of map) if (k === v) map.delete(k) })
		after((map) => { map.set('b', 2).delete('a'); map.set('a', 1) })`)
	if err != nil {
		t.Fatal(err)
	}
	first, reordered := result.Tasks[0], result.Tasks[4]
	for i, task := range result.Tasks[:4] {
		if task != first {
			t.Errorf("map %d freezes as %q, and the first as %q", i, task, first)
		}
	}
	if reordered == first {
		t.Error("maps in different orders freeze alike")
	}
}

// BenchmarkLibrary should take about ten times as long for each tenfold size.
func BenchmarkLibrary(b *testing.B) {
	for _, work := range [][2]string{
		{"map", `const c = new Map(); for (let i = 0; i < n; i++) c.set(i, i); for (let i = 0; i < n; i++) { c.delete(i * 7 % n); c.set(-i, i) }`},
		{"lru", `const c = new Map(); for (let i = 0; i < n; i++) { c.set(i, i); if (c.size > n / 2) c.delete(c.keys().next().value) }`},
		{"queue", `const q = []; for (let i = 0; i < n; i++) q.push(i); while (q.length) q.shift()`},
		{"pipeline", `Array.from({ length: n }, (_, i) => i * 7919 % n).map((v) => v + 1).sort((a, b) => a - b).join().split(',')`},
		{"json", `JSON.parse(JSON.stringify(Array(n).fill({ a: 'é' })))`},
		{"replace", `'é1 '.repeat(n).replace(/\d/g, '$&$&')`},
		{"characters", `const s = 'a'.repeat(n); for (let i = 0; i < s.length; i++) s[i], s.charCodeAt(i)`},
	} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(work[0], "/", n), func(b *testing.B) {
				for b.Loop() {
					semanticstest.Lines(b, fmt.Sprintf("const n = %d; %s", n, work[1]))
				}
			})
		}
	}
}

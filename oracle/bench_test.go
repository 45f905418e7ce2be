package oracle_test

import (
	"fmt"
	"testing"

	"github.com/orderchk/orderchk/internal/bench"
	"github.com/orderchk/orderchk/oracle"
)

var benchOptions = oracle.Options{Host: "node24", PoolSize: oracle.AnyPoolSize}

func checkCount(t testing.TB, family bench.Family, n int) {
	t.Helper()
	if got := orders(t, family.Program(n), benchOptions, oracle.Listing{}); got.Count != family.Count(n).String() {
		t.Errorf("%s %d has %s orders (%s), want %s", family.Name, n, got.Count, got.Stopped, family.Count(n))
	}
}

func checkRelative(t testing.TB, source string, want oracle.Verdict, lines ...string) {
	t.Helper()
	j, err := compile(t, "main.js", source, benchOptions).Check(t.Context(), oracle.Claim{Lines: lines, Relative: true})
	if err != nil || j.Verdict != want {
		t.Errorf("%q: %+v, %v; want %s", lines, j, err, want)
	}
}

func TestFamilies(t *testing.T) {
	for _, family := range bench.Families() {
		t.Run(family.Name, func(t *testing.T) {
			for _, n := range []int{family.Min, family.Min + 1, family.Min + 2, family.Small} {
				checkCount(t, family, n)
				if a, b, ok := family.Question(n); ok {
					checkRelative(t, family.Program(n), oracle.Guaranteed, a, b)
					checkRelative(t, family.Program(n), oracle.Impossible, b, a)
				}
			}
		})
	}
}

func BenchmarkFamilies(b *testing.B) {
	for _, family := range bench.Families() {
		n := family.Medium
		b.Run(fmt.Sprintf("count/%s-%d", family.Name, n), func(b *testing.B) {
			for b.Loop() {
				checkCount(b, family, n)
			}
		})
		if first, second, ok := family.Question(n); ok {
			b.Run(fmt.Sprintf("check/%s-%d", family.Name, n), func(b *testing.B) {
				for b.Loop() {
					checkRelative(b, family.Program(n), oracle.Guaranteed, first, second)
				}
			})
		}
	}
}

func BenchmarkFanout16(b *testing.B) {
	family, _ := bench.FamilyNamed("fanout")
	for b.Loop() {
		checkCount(b, family, 16)
	}
}

func BenchmarkWorkloads(b *testing.B) {
	workloads, err := bench.Workloads()
	if err != nil {
		b.Fatal(err)
	}
	for _, w := range workloads {
		options, listing := benchOptions, oracle.Listing{Limit: 20}
		if w.DefaultPool {
			options.PoolSize = oracle.DefaultPoolSize
		}
		if w.CountOnly {
			listing.Limit = 0
		}
		b.Run(w.Name, func(b *testing.B) {
			for b.Loop() {
				if result := orders(b, w.Source, options, listing); !result.Complete {
					b.Fatal(result.Stopped)
				}
			}
		})
	}
}

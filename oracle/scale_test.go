package oracle_test

import (
	"math/big"
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

// Each of these is far beyond a search that visits every state, or near a limit of the machine.
func TestLargePrograms(t *testing.T) {
	const fs = "const fs = require('fs'), n = (length) => Array.from({length}, (_, i) => i);"
	sixtyFactorial := new(big.Int).MulRange(1, 60).String()
	tests := []struct {
		name, source string
		pool         int
		count        string
	}{
		{"Promise.all keeps its order on four threads", fs + `
			Promise.all(n(12).map(async (i) => { await fs.promises.readFile(__filename); return i })).then((all) => console.log(all.join()))`, 4, "1"},
		{"Promise.all keeps its order on many threads", fs + `
			Promise.all(n(50).map(async (i) => { await fs.promises.stat(__filename); return i })).then((all) => console.log(all.join()))`, oracle.AnyPoolSize, "1"},
		{"a progress counter", fs + `
			let done = 0; for (const i of n(60)) fs.stat(__filename, () => console.log(i, ++done))`, oracle.AnyPoolSize, sixtyFactorial},
		{"a long chain of immediates", `
			let i = 0; (function next() { if (++i < 100000) setImmediate(next); else console.log('end') })()`, 4, "1"},
		{"a long chain of promises across a timer", `
			let chain = new Promise((resolve) => setTimeout(resolve, 5))
			for (let i = 0; i < 120000; i++) chain = chain.then(() => {})
			chain.then(() => console.log('end'))`, 4, "1"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			result := orders(t, test.source, oracle.Options{Host: "node24", PoolSize: test.pool}, oracle.Listing{Limit: 2})
			if !result.Complete || result.Count != test.count {
				t.Errorf("%s orders (%s), want %s", result.Count, result.Stopped, test.count)
			}
		})
	}
}

// The automaton of the ordinary outcomes would have 2^40 states after one line.
func TestFailureAmongManyRequests(t *testing.T) {
	result := orders(t, `for (let i = 0; i < 40; i++) fetch('/u').then((r) => r.json()).then(() => console.log(i))`,
		oracle.Options{Host: oracle.Browser}, oracle.Listing{Limit: 2})
	if want := new(big.Int).MulRange(1, 40).String(); !result.Complete || !result.Unusual || result.Count != want {
		t.Errorf("%s orders (%s), unusual: %v; want %s and a failure", result.Count, result.Stopped, result.Unusual, want)
	}
}

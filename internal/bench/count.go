package bench

import "math/big"

func countChains(n int) *big.Int { return shuffles(n, func(int) int { return 3 }) }

func countCountdown(n int) *big.Int { return shuffles(n, func(int) int { return 2 }) }

func countGenerators(n int) *big.Int { return shuffles(n, func(id int) int { return id%3 + 1 }) }

// The counter can end at any of 1 to n.
func countLostUpdate(n int) *big.Int { return number(n) }

// Each stage prints in any order, and they do not overlap.
func countStages(n int) *big.Int { return product(factorial(n), factorial(n)) }

// The puts come in any order, the gets in the same one, and never more gets than puts.
func countQueue(n int) *big.Int { return product(factorial(n), catalan(n)) }

// The transfers end in any order. None is declined until the covered half has been sent.
// Each later one may have checked the balance before that, or after.
func countBank(n int) *big.Int { return product(factorial(n), power(2, n/2)) }

// Only the owners of the three seats show.
func countSettled(n int) *big.Int { return quotient(factorial(n), factorial(n-3)) }

// countWindow counts the orders in which n jobs end if the next is always one of the oldest few:
// width choices until the jobs run out, and then the rest in any order.
func countWindow(n, width int) *big.Int { return product(power(width, n-width), factorial(width)) }

// A worker can arrive at the very moment it enters, so the array of waiters adds no output.
// What is left is that any newcomer may enter while a permit is free, and anyone inside may leave.
func countSemaphore(n int) *big.Int {
	const permits = 3
	type state struct{ outside, inside int }
	return countPaths(state{outside: n}, func(s state, step func(ways int, next state)) {
		if s.inside < permits {
			step(s.outside, state{s.outside - 1, s.inside + 1})
		}
		step(s.inside, state{s.outside, s.inside - 1})
	})
}

// Each callback prints a line of its own, so outputs and schedules correspond one to one.
// Clients of one key are interchangeable, so only their number matters.
func countCache(n int) *big.Int {
	const keys, empty = 4, -1
	type state struct {
		waiting, loading [keys]int
		older, newer     int
	}
	start := state{older: empty, newer: empty}
	for client := range n {
		start.waiting[client%keys]++
	}
	return countPaths(start, func(s state, step func(ways int, next state)) {
		for key := range keys {
			touched := s
			if s.newer != key {
				touched.older, touched.newer = s.newer, key
			}
			arrived := touched
			if key != s.older && key != s.newer {
				arrived = s
				arrived.loading[key]++
			}
			arrived.waiting[key]--
			step(s.waiting[key], arrived)

			touched.loading[key]--
			step(s.loading[key], touched)
		}
	})
}

// countPaths counts the paths from start to a state with no step, in a graph without cycles.
// A step stands for a number of parallel edges, which may be zero.
func countPaths[State comparable](start State, steps func(s State, step func(ways int, next State))) *big.Int {
	known := map[State]*big.Int{}
	var from func(State) *big.Int
	from = func(s State) *big.Int {
		if paths, ok := known[s]; ok {
			return paths
		}
		paths := new(big.Int)
		steps(s, func(ways int, next State) {
			if ways > 0 {
				paths.Add(paths, product(number(ways), from(next)))
			}
		})
		if paths.Sign() == 0 {
			paths.SetInt64(1)
		}
		known[s] = paths
		return paths
	}
	return from(start)
}

// shuffles counts the ways to interleave n sequences that share no line: a multinomial.
func shuffles(n int, length func(id int) int) *big.Int {
	total, within := 0, number(1)
	for id := range n {
		total += length(id)
		within = product(within, factorial(length(id)))
	}
	return quotient(factorial(total), within)
}

// catalan counts the sequences of n opening and n closing lines in which none closes too early.
func catalan(n int) *big.Int {
	return quotient(factorial(2*n), product(factorial(n), factorial(n+1)))
}

func number(n int) *big.Int           { return big.NewInt(int64(n)) }
func factorial(n int) *big.Int        { return new(big.Int).MulRange(1, int64(n)) }
func power(base, n int) *big.Int      { return new(big.Int).Exp(number(base), number(n), nil) }
func product(a, b *big.Int) *big.Int  { return new(big.Int).Mul(a, b) }
func quotient(a, b *big.Int) *big.Int { return new(big.Int).Quo(a, b) }

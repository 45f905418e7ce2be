// Package bench holds the programs that the search is measured on, with answers that are known
// without it.
//
// A [Family] is an ordinary Node program with a size n. Its only choice is which pending fs.stat
// call completes next, so its count assumes a thread pool with no limit. A [Workload] is one
// program with a time budget. The command in the compare folder measures both.
package bench

import (
	"fmt"
	"math/big"
	"slices"
)

// A Family is a program that scales with n.
type Family struct {
	Name                 string
	Min                  int // the least valid n
	Small, Medium, Large int

	// Count returns the exact number of distinct outputs.
	Count func(n int) *big.Int

	question func(n int) (first, second string) // nil if the program prints one line

	// spinStates estimates the states of the Promela model, to size SPIN's hash table.
	// It is nil if there is no model.
	spinStates func(n int) *big.Int
	spinReduce bool // partial-order reduction helps this model; elsewhere it only costs time
}

// Families returns every family. The first six have Promela models. The others are written in
// different styles, to show whether a technique is general.
func Families() []Family {
	return []Family{
		{
			Name: "fanout", Min: 1, Small: 14, Medium: 20, Large: 22,
			Count: factorial, question: beforeDone("task 0"),
			spinStates: func(n int) *big.Int { return power(2, n) },
		},
		{
			Name: "chains", Min: 1, Small: 13, Medium: 19, Large: 21,
			Count: countChains, question: beforeDone("worker 0 step 3"),
			spinStates: func(n int) *big.Int { return power(2, n) }, spinReduce: true,
		},
		{
			Name: "lostupdate", Min: 1, Small: 6, Medium: 8, Large: 9,
			Count:      countLostUpdate,
			spinStates: func(n int) *big.Int { return quotient(power(8, n), number(22)) },
		},
		{
			Name: "mutex", Min: 2, Small: 7, Medium: 9, Large: 10,
			Count: factorial, question: beforeDone("leave 0"),
			spinStates: func(n int) *big.Int { return product(number(7), factorial(n)) },
		},
		{
			Name: "pool", Min: 3, Small: 60, Medium: 240, Large: 420,
			Count:      func(n int) *big.Int { return countWindow(n, 3) },
			question:   func(n int) (string, string) { return fmt.Sprint("end ", n-2), "done" },
			spinStates: func(n int) *big.Int { return new(big.Int).Binomial(int64(n), 3) },
		},
		{
			Name: "cache", Min: 1, Small: 8, Medium: 11, Large: 12,
			Count: countCache, question: beforeDone("client 0 served"),
			spinStates: func(n int) *big.Int { return product(number(8), power(3, n)) },
		},
		{Name: "countdown", Min: 1, Small: 8, Medium: 12, Large: 14, Count: countCountdown, question: beforeDone("closed 0")},
		{Name: "stages", Min: 1, Small: 13, Medium: 19, Large: 21, Count: countStages, question: lines("built p0", "tested p0")},
		{Name: "semaphore", Min: 1, Small: 6, Medium: 8, Large: 9, Count: countSemaphore, question: beforeDone("leave 0")},
		{Name: "queue", Min: 1, Small: 6, Medium: 8, Large: 9, Count: countQueue, question: lines("put 0", "got 0")},
		{Name: "bank", Min: 1, Small: 8, Medium: 11, Large: 12, Count: countBank, question: beforeDone("closed 0")},
		{Name: "generators", Min: 1, Small: 9, Medium: 13, Large: 15, Count: countGenerators, question: beforeDone("stream 0 page 1")},
		{Name: "settled", Min: 3, Small: 8, Medium: 12, Large: 14, Count: countSettled, question: beforeDone("3 seated")},
		{Name: "duplicates", Min: 1, Small: 8, Medium: 12, Large: 14, Count: catalan, question: beforeDone("pong")},
	}
}

// FamilyNamed returns the family with this name.
func FamilyNamed(name string) (Family, bool) {
	families := Families()
	if i := slices.IndexFunc(families, func(f Family) bool { return f.Name == name }); i >= 0 {
		return families[i], true
	}
	return Family{}, false
}

func lines(first, second string) func(int) (string, string) {
	return func(int) (string, string) { return first, second }
}

func beforeDone(line string) func(int) (string, string) { return lines(line, "done") }

// Program returns the CommonJS program of size n.
func (f Family) Program(n int) string { return render("families/"+f.Name+".js", n) }

// Question returns two lines that every run prints in this order, and none in the other.
// A family that prints a single line has no question.
func (f Family) Question(n int) (first, second string, ok bool) {
	if f.question == nil {
		return "", "", false
	}
	first, second = f.question(n)
	return first, second, true
}

// A Model is a family's program translated into Promela, with the settings that suit it.
type Model struct {
	Source   string
	Reduce   bool // whether to use partial-order reduction
	HashBits int  // the hash table has 2^HashBits slots
}

// Model returns the Promela model of size n, if the family has one.
func (f Family) Model(n int) (Model, bool) {
	if f.spinStates == nil {
		return Model{}, false
	}
	return Model{
		Source:   render("families/"+f.Name+".pml", n),
		Reduce:   f.spinReduce,
		HashBits: min(28, max(12, f.spinStates(n).BitLen()+1)),
	}, true
}

package oracle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/orderchk/orderchk/oracle"
)

const race = `
setTimeout(() => console.log('timeout'))
setImmediate(() => console.log('immediate'))
process.nextTick(() => console.log('tick'))`

func ExampleProgram_Orders() {
	program, err := oracle.Compile("race.js", []byte(race), oracle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	orders, err := program.Orders(context.Background(), oracle.Listing{Limit: 20})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(orders.Verdict, orders.Count)
	for _, outcome := range orders.Outcomes {
		fmt.Println(outcome.Lines)
	}
	// Output:
	// racy 2
	// [tick timeout immediate]
	// [tick immediate timeout]
}

func ExampleProgram_Check() {
	source := "setTimeout(() => console.log('a'), 200); setTimeout(() => console.log('b'), 100)"
	program, err := oracle.Compile("sleep.js", []byte(source), oracle.Options{Host: "node24"})
	if err != nil {
		log.Fatal(err)
	}
	judgement, err := program.Check(context.Background(), oracle.Claim{Lines: []string{"b", "a"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(judgement.Verdict, judgement.Counterexample.Lines, judgement.Counterexample.StallMS)
	// Output: conditional [a b] 100
}

func ExampleProgram_Allows() {
	program, err := oracle.Compile("race.js", []byte(race), oracle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(program.Allows([]string{"tick", "immediate", "timeout"}))
	fmt.Println(program.Allows([]string{"timeout", "tick", "immediate"}))
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleProgram_Fit() {
	program, err := oracle.Compile("race.js", []byte(race), oracle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fit, err := program.Fit(context.Background(), []string{"timeout", "tick", "immediate"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("line %d must be one of %q\n", fit.Matched+1, fit.Next)
	// Output: line 1 must be one of ["tick"]
}

func ExampleOptions_declared() {
	source := `
db.query('a', () => console.log('a'))
db.query('b', () => console.log('b'))`
	program, err := oracle.Compile("db.js", []byte(source), oracle.Options{Declared: []string{"db.query"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(program.Allows([]string{"b", "a"}))
	// Output: true <nil>
}

func ExampleHostsFor() {
	fmt.Println(oracle.HostsFor("a.js", []byte("process.nextTick(() => {})"), oracle.Options{}))
	fmt.Println(oracle.HostsFor("b.js", []byte("requestAnimationFrame(() => {})"), oracle.Options{}))
	fmt.Println(oracle.HostsFor("c.js", []byte("setTimeout(() => {})"), oracle.Options{}))
	// Output:
	// [node]
	// [browser]
	// [node browser]
}

func ExampleError() {
	_, err := oracle.Compile("typo.js", []byte("let a = 1\nlet a = 2"), oracle.Options{})
	fmt.Println(err)
	// Output: typo.js:2:5: Identifier 'a' has already been declared
}

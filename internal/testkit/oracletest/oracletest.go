// Package oracletest asks the oracle the questions that tests begin with, and fails the test on an error.
package oracletest

import (
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

// Compile is [oracle.Compile] for a program that must be accepted.
func Compile(t testing.TB, name, source string, options oracle.Options) *oracle.Program {
	t.Helper()
	p, err := oracle.Compile(name, []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Orders compiles source as main.js, and searches it.
func Orders(t testing.TB, source string, options oracle.Options, listing oracle.Listing) *oracle.Orders {
	t.Helper()
	orders, err := Compile(t, "main.js", source, options).Orders(t.Context(), listing)
	if err != nil {
		t.Fatal(err)
	}
	return orders
}

// CorpusOptions returns the assumptions under which the answers of the corpus hold.
func CorpusOptions(host string) oracle.Options {
	return oracle.Options{Host: host, NoIOErrors: true, Missing: []string{"*.missing"}}
}

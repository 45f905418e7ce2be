package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/internal/bench"
)

// A verification is a complete search of a Promela model that found no error.
type verification struct {
	cost   // of the verifier alone
	states int
}

// verify generates and compiles SPIN's verifier in dir, and times the fastest of several runs.
func verify(ctx context.Context, dir string, model bench.Model, runs int) (verification, error) {
	if err := os.WriteFile(filepath.Join(dir, "model.pml"), []byte(model.Source), 0o600); err != nil {
		return verification{}, err
	}
	compile := strings.Fields("gcc -w -O2 -DSAFETY -DNOBOUNDCHECK -DNOFAIR -DMEMLIM=5500 -o pan pan.c")
	if !model.Reduce {
		compile = append(compile, "-DNOREDUCE")
	}
	for _, command := range [][]string{{"spin", "-a", "model.pml"}, compile} {
		if _, err := succeed(ctx, dir, command...); err != nil {
			return verification{}, fmt.Errorf("building SPIN's verifier (-spin=false leaves it out): %w", err)
		}
	}
	best, err := fastest(runs, func() (process, error) {
		return succeed(ctx, dir, "./pan", "-n", "-m10000", fmt.Sprint("-w", model.HashBits))
	})
	if err != nil {
		return verification{}, err
	}
	states, err := storedStates(string(best.stdout))
	return verification{cost: best.cost, states: states}, err
}

// storedStates reads the verifier's report. It exits with 0 even when it fails or gives up.
func storedStates(report string) (int, error) {
	cutShort := regexp.MustCompile("Search not completed|depth too small|out of memory")
	stored := regexp.MustCompile(`(\S+) states, stored`).FindStringSubmatch(report)
	if stored == nil || !strings.Contains(report, "errors: 0") || cutShort.MatchString(report) {
		return 0, fmt.Errorf("SPIN's verification failed or was cut short:\n%s", report)
	}
	states, err := strconv.ParseFloat(stored[1], 64) // large counts come as 1.2e+08
	return int(states), err
}

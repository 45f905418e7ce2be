// Compare builds orderchk, measures it on the programs of package bench, and prints each
// performance target beside its measured figure, as Markdown.
//
// Times are whole-process CPU time, the best of several runs. SPIN's is that of its verifier
// alone, without generating and compiling it. Every answer is checked: the exit code is 1 if one
// is wrong or missing. A missed target only shows in the tables.
//
//	go run ./internal/bench/compare
//	go run ./internal/bench/compare -families mutex,pool -sizes small,8 -workloads none -spin=false
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/orderchk/orderchk/internal/bench"
)

// A session is one comparison: its settings, and the folder for its files.
type session struct {
	orderchk, node string
	spin           bool
	runs           int
	timeout        time.Duration
	dir            string

	out, progress io.Writer
	failures      int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, progress io.Writer) (err error) {
	s := &session{out: out, progress: progress}
	flags := flag.NewFlagSet("compare", flag.ContinueOnError)
	flags.SetOutput(progress)
	familyNames := flags.String("families", "all", "`names` or their beginnings, with commas; or all, or none")
	workloadNames := flags.String("workloads", "all", "`names` or their beginnings, with commas; or all, or none")
	sizes := flags.String("sizes", "medium,large", "`list` of small, medium, large or numbers")
	save := flags.String("save", "", "write the chosen programs and models to this `folder`, and measure nothing")
	flags.IntVar(&s.runs, "runs", 3, "take the best of this many runs")
	flags.BoolVar(&s.spin, "spin", true, "measure SPIN, which needs spin and gcc")
	flags.DurationVar(&s.timeout, "timeout", time.Minute, "orderchk's time limit for one search")
	flags.StringVar(&s.orderchk, "orderchk", "", "measure this `binary` and build none")
	flags.StringVar(&s.node, "node", "node", "the Node `binary` that everyday snippets are measured against")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 || s.runs < 1 {
		return errors.New("want only flags, and at least one run: see -help")
	}

	instances, err := chooseInstances(*familyNames, *sizes)
	if err != nil {
		return err
	}
	workloads, err := bench.Workloads()
	if err != nil {
		return err
	}
	if workloads, err = choose(workloads, *workloadNames, func(w bench.Workload) string { return w.Name }); err != nil {
		return err
	}
	if *save != "" {
		return savePrograms(*save, instances, workloads)
	}

	if s.dir, err = os.MkdirTemp("", "orderchk-compare-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.dir)) }()
	return s.compare(ctx, instances, workloads)
}

func (s *session) compare(ctx context.Context, instances []instance, workloads []bench.Workload) error {
	if err := savePrograms(s.dir, instances, workloads); err != nil {
		return err
	}
	if s.orderchk == "" {
		s.orderchk = filepath.Join(s.dir, "orderchk.exe") // Windows needs the extension
		if _, err := succeed(ctx, "", "go", "build", "-o", s.orderchk, "github.com/orderchk/orderchk/cmd/orderchk"); err != nil {
			return err
		}
	}
	if err := s.compareFamilies(ctx, instances); err != nil {
		return err
	}
	if err := s.compareWorkloads(ctx, workloads); err != nil {
		return err
	}
	if s.failures > 0 {
		return fmt.Errorf("answers wrong or missing: %d", s.failures)
	}
	return nil
}

// choose keeps the items whose name begins with one of those in a list with commas.
func choose[T any](items []T, list string, name func(T) string) ([]T, error) {
	switch list {
	case "all":
		return items, nil
	case "none":
		return nil, nil
	}
	var names []string
	for _, item := range items {
		names = append(names, name(item))
	}
	chosen := map[string]bool{}
	for prefix := range strings.SplitSeq(list, ",") {
		found := false
		for _, name := range names {
			if strings.HasPrefix(name, prefix) {
				chosen[name], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("%q is not one of: %s", prefix, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(items, func(item T) bool { return !chosen[name(item)] }), nil
}

// savePrograms writes NAME.js for each instance and workload, and NAME.pml for each model.
func savePrograms(dir string, instances []instance, workloads []bench.Workload) error {
	errs := []error{os.MkdirAll(dir, 0o755)}
	write := func(name, text string) {
		errs = append(errs, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	for _, in := range instances {
		write(in.name()+".js", in.family.Program(in.n))
		if model, ok := in.family.Model(in.n); ok {
			write(in.name()+".pml", model.Source)
		}
	}
	for _, w := range workloads {
		write(w.Name+".js", w.Source)
	}
	return errors.Join(errs...)
}

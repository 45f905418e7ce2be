package conform

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/oracle/runner"
)

// A Runtime is something that runs programs, such as a [runner.Runtime] or a [Func].
// The error is for a run that could not be made, and ends the test.
type Runtime interface {
	Run(ctx context.Context, program runner.Program) (runner.Result, error)
}

// A Func is a runtime in this process. It runs a script in a fresh global scope until no work is
// left, and returns the lines that console.log printed. An error is an uncaught exception.
type Func func(source string) (lines []string, err error)

// Run calls f. A panic is a crash.
func (f Func) Run(ctx context.Context, program runner.Program) (result runner.Result, _ error) {
	defer func() {
		if fault := recover(); fault != nil {
			result = runner.Result{Status: runner.Signalled, Exit: -1, Diagnostics: fmt.Sprint("panic: ", fault)}
		}
	}()
	lines, err := f(program.Source)
	for _, line := range lines {
		result.Lines = append(result.Lines, strings.Split(line, "\n")...)
	}
	if err != nil {
		result.Exit, result.Diagnostics = 1, err.Error()
	}
	return result, ctx.Err()
}

// A profile is what a runtime says about itself.
type profile struct {
	answered bool     // it ran the probe; if not, nothing else is known
	host     string   // the model that it should be held to
	stderr   bool     // what a program writes to standard error is among its lines
	batches  bool     // it has what programs need to run in turn
	steers   bool     // it is Node 20 or later, whose timers and pool the plans of [Repro] rely on
	missing  []string // APIs
}

// An UnusableError says that a runtime cannot run even a trivial program.
type UnusableError struct{ Problem }

func (e *UnusableError) Error() string {
	return "the runtime cannot run a trivial program: " + e.Message
}

const (
	probeMark = "orderchk probe"
	batchAPI  = "process.on && setImmediate"
)

func probeSource(apis []string) string {
	source := "console.log('" + probeMark + "');\n"
	for _, api := range apis {
		source += fmt.Sprintf("try { if (!(%s)) throw 0; } catch (error) { console.log(%s); }\n", api, literal(api))
	}
	return source
}

func isBrowser(rt Runtime) bool {
	_, ok := rt.(*runner.Browser)
	return ok
}

// probe asks a runtime which of some APIs it has, and which Node it is.
func probe(ctx context.Context, rt Runtime, apis []string) (profile, error) {
	expressions := append(slices.DeleteFunc(slices.Clone(apis), func(api string) bool { return api == gen.Modules }), batchAPI)
	result, err := rt.Run(ctx, runner.Program{Source: probeSource(expressions) + `
try { console.error('stderr'); } catch (error) {}
try { const v = process.versions; if (!v.deno && !v.bun) console.log('node' + parseInt(v.node) + '\nrecent ' + (parseInt(v.node) >= 20)); } catch (error) {}
`})
	if err != nil {
		return profile{}, err
	}
	if result.Status != runner.Exited || result.Exit != 0 {
		return profile{}, &UnusableError{abnormal(result)}
	}
	if len(result.Lines) == 0 {
		return profile{}, &UnusableError{Problem{Kind: Crash, Message: "it exited without printing anything"}}
	}
	said := func(line string) bool { return slices.Contains(result.Lines, line) }
	p := profile{answered: said(probeMark), host: "node", stderr: said("stderr"), steers: said("recent true")}
	p.batches = p.answered && !said(batchAPI)
	if at := slices.IndexFunc(oracle.Hosts(), said); at >= 0 {
		p.host = oracle.Hosts()[at]
	}
	if isBrowser(rt) {
		p.host = oracle.Browser
	}
	p.missing = slices.DeleteFunc(slices.Clone(apis), func(api string) bool { return !said(api) })
	if p.answered && slices.Contains(apis, gen.Modules) {
		result, err = rt.Run(ctx, runner.Program{Name: "main.mjs", Source: "export {};\nawait 0;\n" + probeSource(nil)})
		if !said(probeMark) {
			p.missing = append(p.missing, gen.Modules)
		}
	}
	return p, err
}

// hostLacks reports whether the model of a host may also be without an API.
func hostLacks(host, api string) bool {
	model, err := oracle.Compile("probe.cjs", []byte(probeSource([]string{api})), oracle.Options{Host: host})
	if err != nil {
		return false
	}
	lacks, _ := model.Allows([]string{probeMark, api}) // an API that is refused is not known to be absent
	return lacks
}

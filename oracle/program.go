package oracle

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/browser"
	"github.com/orderchk/orderchk/semantics/ir"
)

// A Program is a compiled program on one host. It remembers what its searches have
// learnt, so later questions are faster. It is not safe for concurrent use.
type Program struct {
	options  Options
	source   *lang.Source
	syntax   *lang.Program
	code     *ir.Program
	models   map[timing]*model
	budget   *budget
	scripts  *browser.Scripts
	page     *browser.Page
	notebook *notebook

	anonymous *semantics.Anonymous // see judgeAnonymously
}

// Compile reads a program as it was saved. name is its file name, which is never opened.
// Any error is an *[Error].
func Compile(name string, source []byte, options Options) (*Program, error) {
	options.Host = cmp.Or(options.Host, "node")
	p := &Program{options: options, models: map[timing]*model{}, budget: &budget{}, notebook: &notebook{}, scripts: &browser.Scripts{Load: options.Load}}
	var err error
	p.source, err = lang.Decode(name, source)
	p.source.FirstLine = options.FirstLine
	if err == nil {
		err = p.compile()
	}
	if err != nil {
		return nil, p.refusal(err)
	}
	return p, nil
}

func (p *Program) compile() (err error) {
	if !slices.Contains(Hosts(), p.options.Host) {
		return &lang.Diagnostic{
			Kind: lang.Input, Message: fmt.Sprintf("there is no host named %q", p.options.Host),
			Help: "the hosts are " + strings.Join(Hosts(), ", "),
		}
	}
	for _, glob := range p.options.Missing {
		if _, err := filepath.Match(glob, ""); err != nil {
			return &lang.Diagnostic{Kind: lang.Input, Message: fmt.Sprintf("%q is not a valid pattern for missing files", glob)}
		}
	}
	if p.options.Host == Browser {
		p.page, p.syntax, p.code, err = browser.Compile(p.source, p.goal(), p.options.User)
		return err
	}
	if browser.IsPage(p.source.Name) {
		return &lang.Diagnostic{Kind: lang.Input, Message: "an HTML page does not run on Node", Help: "use --host browser"}
	}
	if p.syntax, err = lang.Parse(p.source, p.goal()); err == nil {
		p.code, err = ir.Compile(p.syntax)
	}
	return err
}

// goal follows https://nodejs.org/api/packages.html#determining-module-system.
func (p *Program) goal() lang.Goal {
	switch extension := filepath.Ext(p.source.Name); {
	case p.options.Module || extension == ".mjs":
		return lang.Module
	case extension == ".cjs":
		return lang.CommonJS
	default:
		return lang.Detect
	}
}

// Host returns the name of the host that the program runs on.
func (p *Program) Host() string { return p.options.Host }

// Options returns the options that the program was compiled with.
func (p *Program) Options() Options { return p.options }

// Source returns the program's text, which the spans of a trace refer to.
func (p *Program) Source() *lang.Source { return p.source }

// IsModule reports whether the program runs as an ES module.
func (p *Program) IsModule() bool { return p.syntax.Module }

// Syntax returns the program's syntax tree, which must not be changed.
func (p *Program) Syntax() *lang.Program { return p.syntax }

package conform

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
)

// A Suite is a set of programs with everything that they may print, for a test harness in any language.
type Suite struct {
	Format int    `json:"format"`
	Host   string `json:"host"`
	Cases  []Case `json:"cases"`
}

// SuiteFormat is the version of the suite's JSON.
const SuiteFormat = 1

// A Case is one program of a [Suite]. Its I/O must succeed, except on files that match [gen.MissingFiles].
type Case struct {
	Name   string   `json:"name"`
	Reason string   `json:"reason,omitempty"`
	Groups []string `json:"groups,omitempty"`
	Module bool     `json:"module"`
	Source string   `json:"source"`
	// Outcomes holds every allowed outcome.
	Outcomes []Allowed `json:"outcomes"`
}

// Allowed is an outcome of a [Case].
type Allowed struct {
	Lines []string   `json:"lines"`
	End   oracle.End `json:"end"`
	Exit  int        `json:"exit"`
}

// ExportOptions say what a suite holds.
type ExportOptions struct {
	Host   string // the default is "node"
	Corpus bool
	// Programs is the number of generated programs, from the series of Seed, with the features of Groups.
	Programs int
	Seed     uint64
	Groups   []string
	Skip     []string // groups to leave out
}

// MostOutcomes is the most outcomes that a generated case may have. A program with more is passed over.
const MostOutcomes = 200

// Export writes a [Suite] as JSON, one case to a line. After an error, what it has written is not valid JSON.
func Export(ctx context.Context, w io.Writer, options ExportOptions) error {
	options.Host = cmp.Or(options.Host, "node")
	features := gen.Options{Groups: options.Groups, Skip: options.Skip, Browser: options.Host == oracle.Browser}
	if err := features.Validate(); err != nil {
		return err
	}
	if _, err := compileGenerated(options.Host, "main.js", ""); err != nil {
		return err
	}
	features.Without = absentFrom(options.Host, features)
	fmt.Fprintf(w, `{"format":%d,"host":%s,"cases":[`+"\n", SuiteFormat, literal(options.Host))
	encoder, separator := json.NewEncoder(w), " "
	encoder.SetEscapeHTML(false)
	write := func(c Case) error {
		fmt.Fprint(w, separator)
		separator = ","
		return encoder.Encode(c)
	}
	if options.Corpus {
		if err := exportCorpus(options.Host, write); err != nil {
			return err
		}
	}
	generator := gen.Programs(features)
	for number, left := 0, options.Programs; left > 0; number++ {
		p := gen.Numbered(generator, options.Seed, number)
		outcomes, err := allowedOutcomes(ctx, options.Host, p)
		if outcomes != nil {
			left--
			err = write(Case{
				Name: fmt.Sprintf("generated/%d/%d", options.Seed, number), Groups: p.Groups,
				Module: isModuleFile(p.Name), Source: p.Source, Outcomes: outcomes,
			})
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(w, "]}")
	return err
}

func isModuleFile(name string) bool { return filepath.Ext(name) == ".mjs" }

// exportCorpus writes the cases whose list of outcomes is complete for a host, and whose runs all end.
func exportCorpus(host string, write func(Case) error) error {
	cases, err := corpus.All()
	for _, c := range cases {
		answer, ok := c.Answer(host)
		if _, endless := answer.Endless(); !ok || !answer.Exact || endless || err != nil {
			continue
		}
		exported := Case{Name: c.Name, Reason: c.Reason, Module: isModuleFile(c.File), Source: c.Source}
		for _, o := range answer.Outcomes {
			exported.Outcomes = append(exported.Outcomes, Allowed{append([]string{}, o.Lines...), oracle.End(o.End), o.Exit})
		}
		err = write(exported)
	}
	return err
}

// allowedOutcomes returns all the outcomes of a program, or nil if it has too many.
func allowedOutcomes(ctx context.Context, host string, p gen.Program) ([]Allowed, error) {
	s, err := compileGenerated(host, p.Name, p.Source)
	if err != nil {
		return nil, err
	}
	outcomes, all, err := s.model.Outcomes(ctx, MostOutcomes)
	if !all {
		return nil, err
	}
	allowed := make([]Allowed, len(outcomes))
	for i, o := range outcomes {
		allowed[i] = Allowed{o.Lines, o.End, o.Exit}
	}
	return allowed, nil
}

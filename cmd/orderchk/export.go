package main

import (
	"context"

	"github.com/orderchk/orderchk/oracle/conform"
)

func exportCommand() command {
	return command{
		name: "export", usage: "[flags]", action: &exportAction{},
		summary: "Write the corpus and generated programs, with their allowed outcomes, as a JSON suite.",
		examples: `orderchk export > suite.json
orderchk export --host node24 --programs 1000 --seed 7 > suite.json
orderchk export --no-corpus --groups promises --programs 500 > promises.json`,
	}
}

type exportAction struct {
	Programs count  `placeholder:"N" default:"0" help:"How many generated programs to add."`
	Seed     uint64 `placeholder:"N" help:"Selects the generated programs."`
	seriesFlags
	NoCorpus bool   `help:"Leave out the corpus."`
	Host     string `placeholder:"HOST" default:"node" help:"Whose outcomes are allowed: ${hosts}."`
	JSON     bool   `name:"json" hidden:""` // the suite is always JSON
}

func (a *exportAction) run(ctx context.Context, s *session) (status, error) {
	err := conform.Export(ctx, s.out, conform.ExportOptions{
		Host: a.Host, Corpus: !a.NoCorpus, Programs: int(a.Programs), Seed: a.Seed, Groups: a.Groups, Skip: a.Skip,
	})
	if ctx.Err() != nil {
		return unknown, nil
	}
	return answered, err
}

package playground

import (
	"context"

	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/oracle"
)

// A graph is the always-before relation, drawn.
type graph struct {
	SVG string `json:"svg"`
}

func askGraph(ctx context.Context, r request) (any, error) {
	p, err := r.program()
	if err != nil {
		return nil, err
	}
	return graphOf(ctx, p)
}

func graphOf(ctx context.Context, p *oracle.Program) (graph, error) {
	g, err := explain.Precedence(ctx, p)
	if err != nil {
		return graph{}, err
	}
	return graph{g.SVG()}, nil
}

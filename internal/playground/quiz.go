package playground

import (
	"context"

	"github.com/orderchk/orderchk/internal/quiz"
)

// askQuiz writes one question, with its answer.
func askQuiz(ctx context.Context, r request) (any, error) {
	options := quiz.Options{Count: 1, Seed: uint64(r.Seed), Level: r.Level, Kind: quiz.Mixed}
	if r.Topic != "" {
		options.Topics = []string{r.Topic}
	}
	q, err := quiz.Generate(ctx, options)
	if err != nil {
		return nil, err
	}
	return q.Questions[0], nil
}

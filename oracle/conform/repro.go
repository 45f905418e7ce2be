package conform

import (
	"context"
	"errors"

	"github.com/orderchk/orderchk/oracle"
)

// Repro is being written.
func Repro(context.Context, *oracle.Program, oracle.Outcome) (string, error) {
	return "", errors.ErrUnsupported
}

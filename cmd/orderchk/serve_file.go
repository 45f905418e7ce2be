package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/orderchk/orderchk/internal/playground"
	"github.com/orderchk/orderchk/lang"
)

// writePage saves the run of an explanation as the playground's viewer, for explain --html.
func writePage(ctx context.Context, path string, in input, e *explanation) error {
	if e.walk == nil {
		fmt.Fprintln(os.Stderr, lang.Printable(path)+": not written, since there is no run to show")
		return nil
	}
	if target, err := os.Stat(path); err == nil {
		if source, err := os.Stat(in.File); err == nil && os.SameFile(source, target) {
			return errors.New("--html would overwrite the program")
		}
	}
	page, err := playground.Export(ctx, e.program, e.walk.Outcome)
	if err != nil {
		return err
	}
	if failure, ok := errors.AsType[*fs.PathError](os.WriteFile(path, []byte(page), 0o666)); ok {
		return fmt.Errorf("cannot write this file: %w", failure.Err)
	}
	return nil
}

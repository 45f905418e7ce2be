package runner

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// A workspace is the temporary folder of one run.
type workspace struct {
	dir, program, preload string

	// Output goes to files because Node writes to them synchronously on every system, as to a
	// terminal. Through a pipe, process.exit() can lose lines ("A note on process I/O" in its docs).
	stdout, stderr *os.File
}

func newWorkspace(p Program) (*workspace, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parent, "orderchk-")
	if err != nil {
		return nil, err
	}
	w := &workspace{
		dir:     dir,
		program: filepath.Join(dir, fileName(p.Name)),
		preload: filepath.Join(dir, "preload.cjs"),
	}
	var stdoutErr, stderrErr error
	w.stdout, stdoutErr = createLog(filepath.Join(dir, "stdout"))
	w.stderr, stderrErr = createLog(filepath.Join(dir, "stderr"))
	err = errors.Join(stdoutErr, stderrErr,
		os.WriteFile(w.program, []byte(p.Source), 0o600),
		os.WriteFile(w.preload, []byte(preloadScript), 0o600),
		// Keeps a package.json further up from deciding whether the program is a module.
		os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}\n"), 0o600))
	if err != nil {
		_ = w.remove() // err is the cause worth reporting
		return nil, err
	}
	return w, nil
}

// fileName keeps nothing of name but a known extension, so no text of the user's can reach a
// shell, even through a command such as `sh -c "node {}"`.
func fileName(name string) string {
	if ext := filepath.Ext(name); ext == ".mjs" || ext == ".cjs" {
		return "main" + ext
	}
	return "main.js"
}

func createLog(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
}

// exceeds reports whether either stream is longer than limit bytes.
func (w *workspace) exceeds(limit int64) bool {
	for _, log := range []*os.File{w.stdout, w.stderr} {
		if info, err := log.Stat(); err == nil && info.Size() > limit {
			return true
		}
	}
	return false
}

// output reads up to limit bytes of each stream.
func (w *workspace) output(limit int64) (Result, error) {
	marked, stdoutErr := io.ReadAll(io.NewSectionReader(w.stdout, 0, limit))
	diagnostics, stderrErr := io.ReadAll(io.NewSectionReader(w.stderr, 0, limit))
	lines, stdout := unmark(string(marked))
	return Result{Lines: lines, Stdout: stdout, Diagnostics: string(diagnostics)}, errors.Join(stdoutErr, stderrErr)
}

func (w *workspace) remove() error {
	return errors.Join(w.stdout.Close(), w.stderr.Close(), os.RemoveAll(w.dir))
}

package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// The names of programs that are in no file, as Node has them.
const (
	evalName  = "[eval]"
	stdinName = "[stdin]"
)

// A place is where a program is: a file, and for a block of a post, its first line.
type place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"block_line,omitempty"`
	Host string `json:"host,omitempty"`
}

// An input is the text of one program, as it was saved.
type input struct {
	place
	text   []byte
	module bool // its place says that it is an ES module
}

// read returns the file at path, or standard input for "-".
func (s *session) read(path string) (input, error) {
	in := input{place: place{File: path}}
	if path == "-" {
		if in.File = stdinName; s.stdinRead {
			return in, &lang.Diagnostic{Kind: lang.Input, Message: "standard input can be read only once"}
		}
		s.stdinRead = true
	}
	// A terminal or a pipe can keep a read waiting, and Ctrl-C must end that.
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = readPath(path)
		done <- err
	}()
	select {
	case <-s.interrupted:
		return in, &lang.Diagnostic{Kind: lang.Input, Message: "reading was interrupted"}
	case err := <-done:
		if err != nil {
			return in, unreadable(path, err)
		}
		in.text = text
		return in, nil
	}
}

// sibling returns a file that the program names, such as a worker's script. It must lie in or below the program's folder.
func (in input) sibling(name string) ([]byte, error) {
	if in.File == evalName || in.File == stdinName {
		return nil, errors.New("the program is not in a file")
	}
	file, err := os.OpenInRoot(filepath.Dir(in.File), filepath.FromSlash(strings.TrimPrefix(name, "/")))
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return readLimited(file)
}

func readPath(path string) (text []byte, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // it was only read
	}
	return readLimited(file)
}

// readLimited reads one byte more than a source may have, which is enough to refuse it.
func readLimited(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, lang.MaxSourceBytes+1))
}

// unreadable names the cause of a failure to read path.
func unreadable(path string, err error) error {
	d := &lang.Diagnostic{Kind: lang.Input}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	switch info, statErr := os.Stat(path); {
	case statErr == nil && info.IsDir():
		d.Message, d.Help = "this is a directory, not a file", "name the files in it, as in "+filepath.Join(path, "*.js")
	case !errors.Is(err, fs.ErrNotExist):
		d.Message = "the file cannot be read: " + err.Error()
	case strings.ContainsAny(path, "(;"):
		d.Message, d.Help = "there is no such file", "to give the program itself, put -e before it"
	case !strings.ContainsAny(path, `./\`):
		d.Message, d.Help = "there is no such file or command", "see orderchk --help"
	default:
		d.Message = "there is no such file"
	}
	return d
}

// program returns the program of a command that takes one, from -e or else from the
// first argument, and the remaining arguments.
func (s *session) program(name string, f *programFlags, args []string) (input, []string, error) {
	if f.Eval != nil {
		return evalInput(*f.Eval), args, nil
	}
	if len(args) == 0 {
		return input{}, nil, usageError(name, "%s", noProgram)
	}
	in, err := s.read(args[0])
	return in, args[1:], err
}

const noProgram = "name a file, or give - for standard input, or -e CODE"

func evalInput(code string) input { return input{place: place{File: evalName}, text: []byte(code)} }

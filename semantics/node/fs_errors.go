package node

import (
	"path"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Which paths exist, and how work on them fails.

var ruleErrorCode = rule("io-error-code",
	"A file operation that fails can do so with ENOENT, with any other code that the program names, or with one that it does not.",
	"libuv include/uv.h, UV_ERRNO_MAP")

const (
	notFound = "ENOENT"
	// otherCode is any code but ENOENT and those that the program names.
	otherCode = "E" + semantics.PlaceholderOpen + "other code" + semantics.PlaceholderClose
)

// A systemCode is a row of libuv's UV_ERRNO_MAP, with Linux's number.
type systemCode struct {
	code    string
	errno   int
	message string
}

var systemCodes = [...]systemCode{
	{notFound, -2, "no such file or directory"},
	{"EPERM", -1, "operation not permitted"},
	{"EACCES", -13, "permission denied"},
	{"EBUSY", -16, "resource busy or locked"},
	{"EEXIST", -17, "file already exists"},
	{"EXDEV", -18, "cross-device link not permitted"},
	{"ENOTDIR", -20, "not a directory"},
	{"EISDIR", -21, "illegal operation on a directory"},
	{"EMFILE", -24, "too many open files"},
	{"ENOSPC", -28, "no space left on device"},
	{"ENOTEMPTY", -39, "directory not empty"},
}

// otherErrorPrototype marks the errors whose fields are too uncertain to lay out.
var otherErrorPrototype = &semantics.Builtin{Name: "Error.prototype", Proto: semantics.ErrorPrototype}

func init() { console.Register(otherErrorPrototype, hosting.PrintsAs("other error")) }

// distinguishedCodes lists the codes that a failure can have apart from otherCode.
func distinguishedCodes(m *machine) []string {
	var codes []string
	for _, row := range systemCodes {
		if row.code == notFound || strings.Contains(m.Source.Text, row.code) {
			codes = append(codes, row.code)
		}
	}
	return codes
}

// Differs reports that an opaque string is known not to be text, although its known parts would allow it.
func (h *Host) Differs(m *machine, opaque, text string) bool {
	return opaque == otherCode && slices.Contains(distinguishedCodes(m), text) || text == "" && isOwnPath(opaque)
}

func isOwnPath(name string) bool { return name == ownFile || name == ownDirectory }

// isMissing reports whether a path leads to or through something that the options say does not exist.
func (h *Host) isMissing(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if h.matchesMissing(part) {
			return true
		}
	}
	return name == ""
}

func (h *Host) matchesMissing(base string) bool {
	return !isOwnPath(base) && !semantics.HasWord(". ..", base) && base != "" && slices.ContainsFunc(h.options.Missing, func(glob string) bool {
		matched, _ := path.Match(glob, base)
		return matched
	})
}

// checkPath throws as getValidatedPath does, and refuses what would contradict the files that exist or do not.
func checkPath(m *machine, api, parameter string, v value, effect fileEffect) {
	switch name := v.Str(); {
	case v.TypeOf() == "number" || v.Branded(bufferPrototype) != nil:
		m.Refuse(api + " of a file descriptor or a Buffer")
	case v.TypeOf() != "string":
		throwArgType(m, parameter, "of type string or an instance of Buffer or URL", v)
	case strings.HasPrefix(name, "/dev/") || strings.Contains(name, "\x00"):
		m.Refuse(api + " of " + inspect(m, v))
	case isOwnPath(name) && (effect >= creates || effect == readsFile && name != ownFile || effect == readsFolder && name == ownFile):
		m.Refuse(api + " of the program's own file or folder")
	case effect == creates && hostOf(m).matchesMissing(path.Base(name)) && !hostOf(m).isMissing(path.Dir(name)):
		m.RefuseWithHelp(api+" creates a file that is declared missing", "use a pattern for --missing that leaves this file out")
	}
}

// failure decides whether the request fails, and returns the code if so.
func (r *fileRequest) failure(m *machine) string {
	h, paths := hostOf(m), r.path[:len(r.paths)]
	if slices.ContainsFunc(paths, func(p value) bool { return h.isMissing(p.Str()) }) {
		return notFound
	}
	own := len(paths) == 1 && isOwnPath(paths[0].Str())
	if own && !r.option.Bool() || !h.Fails(m, "fs."+r.name+"("+inspect(m, paths[0])+")") {
		return ""
	}
	codes := append(distinguishedCodes(m), otherCode)
	if own {
		codes = codes[1:]
	}
	return codes[hosting.ChooseAmong(m, ruleErrorCode, len(codes), func(choice int) (lang.Span, string) {
		return hostOf(m).here(m), "the error's code is " + codes[choice]
	})]
}

// systemError is UVException in src/api/exceptions.cc.
func (r *fileRequest) systemError(m *machine, code string) value {
	errno, reason, syscall := semantics.SomeNumber(), semantics.Placeholder("reason"), r.syscall
	if i := slices.IndexFunc(systemCodes[:], func(row systemCode) bool { return row.code == code }); i >= 0 {
		errno, reason = semantics.Int(systemCodes[i].errno), systemCodes[i].message
	}
	quoted := " '" + r.path[0].Str() + "'"
	if len(r.paths) > 1 {
		quoted += " -> '" + r.path[1].Str() + "'"
	}
	prototype, paths := semantics.ErrorPrototype, r.path
	if code != notFound {
		prototype = otherErrorPrototype
		if r.syscall == "open" { // a later step may be what failed, and then the error has no path
			syscall, quoted, paths[0] = semantics.Placeholder("call"), "", hosting.UnknownText("path")
		}
	}
	err := m.Errorf(prototype, "%s: %s, %s%s", code, reason, syscall, quoted).Object()
	switch {
	case r.waiter.IsCallable():
		m.CaptureStack(err, semantics.NoFrames)
	case r.waiter.IsUndefined():
		m.CaptureStack(err, semantics.SomeFrames)
	default:
		m.CaptureStack(err, semantics.MaybeFrames)
	}
	hosting.Assign(m, err, "errno", errno)
	hosting.Assign(m, err, "code", semantics.Text(code))
	hosting.Assign(m, err, "syscall", semantics.Text(syscall))
	for i, key := range []string{"path", "dest"}[:len(r.paths)] {
		hosting.Assign(m, err, key, paths[i])
	}
	return err.Value()
}

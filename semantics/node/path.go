package node

import (
	"path"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The POSIX half of lib/path.js. A path may start with one of the placeholders for the
// program's folder or the working directory, which are known to be absolute and normal.

func init() {
	module := &semantics.Builtin{Name: "path", Open: true}
	unary := func(name string, f func(string) string) semantics.Member {
		return semantics.Method(name, 1, func(m *machine, c call) value { return semantics.Text(f(pathArgument(m, c, 0))) })
	}
	provide("path", module,
		semantics.Method("resolve", 0, resolvePaths),
		unary("normalize", normalizePath),
		semantics.Method("isAbsolute", 1, func(m *machine, c call) value { return semantics.Bool(isAbsolute(m, pathArgument(m, c, 0))) }),
		semantics.Method("join", 0, joinPaths),
		unary("dirname", dirname),
		semantics.Method("basename", 2, pathBasename),
		unary("extname", extname),
		hosting.Field("sep", semantics.String("/")),
		hosting.Field("delimiter", semantics.String(":")),
		semantics.Link("posix", module),
	)
}

func pathArgument(m *machine, c call, i int) string {
	validateType(m, c.Arg(i), "path", "string")
	return c.Arg(i).Str()
}

func isOpaque(text string) bool { return strings.Contains(text, semantics.PlaceholderOpen) }

// cutRoot splits off the placeholder of a known absolute path.
func cutRoot(name string) (root, rest string) {
	for _, root := range []string{ownDirectory, ownFile, workingDirectory} {
		if rest, ok := strings.CutPrefix(name, root); ok {
			return root, rest
		}
	}
	return "", name
}

func isAbsolute(m *machine, name string) bool {
	root, _ := cutRoot(name)
	if root == "" && strings.HasPrefix(name, semantics.PlaceholderOpen) {
		m.RefuseUnknown(semantics.Text(name))
	}
	return root != "" || strings.HasPrefix(name, "/")
}

func normalizePath(name string) string {
	root, rest := cutRoot(name)
	if isOpaque(rest) {
		return semantics.Placeholder("path")
	}
	normal := path.Clean(root + rest)
	if !strings.HasPrefix(normal, root) { // it climbs out of the placeholder
		normal = path.Clean(semantics.Placeholder("path") + path.Clean("/"+normal))
	}
	if strings.HasSuffix(name, "/") && normal != "/" {
		normal += "/"
	}
	return normal
}

func joinPaths(m *machine, c call) value {
	var parts []string
	size := 0
	for i := range c.Args {
		if part := pathArgument(m, c, i); part != "" {
			parts, size = append(parts, part), size+len(part)
		}
	}
	m.CheckStringLength(size)
	return semantics.Text(normalizePath(strings.Join(parts, "/")))
}

func resolvePaths(m *machine, c call) value {
	var parts []string
	for i := range slices.Backward(c.Args) {
		validateType(m, c.Arg(i), "paths["+semantics.FormatNumber(float64(i))+"]", "string")
		parts = append(parts, c.Arg(i).Str())
		if isAbsolute(m, c.Arg(i).Str()) {
			break
		}
	}
	if len(parts) == 0 || !isAbsolute(m, parts[len(parts)-1]) {
		parts = append(parts, workingDirectory)
	}
	var args []value
	for _, part := range slices.Backward(append([]string{"."}, parts...)) { // the dot drops a final slash
		args = append(args, semantics.Text(part))
	}
	return joinPaths(m, call{Args: args})
}

// splitPath returns the last part of a path, and what is before it.
func splitPath(name string) (before, base string) { return path.Split(strings.TrimRight(name, "/")) }

func dirname(name string) string {
	switch before, base := splitPath(name); {
	case name == ownFile:
		return ownDirectory
	case isOpaque(base):
		return semantics.Placeholder("path")
	case before == "/" || before == "//":
		return before
	case before != "":
		return before[:len(before)-1]
	case strings.HasPrefix(name, "/"):
		return "/"
	default:
		return "."
	}
}

func pathBasename(m *machine, c call) value {
	suffix := ""
	if !c.Arg(1).IsUndefined() {
		validateType(m, c.Arg(1), "suffix", "string")
		suffix = c.Arg(1).Str()
	}
	name := pathArgument(m, c, 0)
	switch _, base := splitPath(name); {
	case isOpaque(base + suffix):
		return hosting.UnknownText("name")
	case suffix != "" && (strings.Contains(suffix, "/") || strings.HasSuffix(name, "/")):
		m.Refuse("path.basename with a suffix and a final slash")
		return semantics.Undefined
	case base == suffix && name != suffix:
		return semantics.String(base)
	default:
		return semantics.String(strings.TrimSuffix(base, suffix))
	}
}

func extname(name string) string {
	_, base := splitPath(name)
	if isOpaque(base) {
		return semantics.Placeholder("extension")
	}
	if dot := strings.LastIndexByte(base, '.'); dot > 0 && base != ".." {
		return base[dot:]
	}
	return ""
}

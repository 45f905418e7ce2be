package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
)

// parse reads the command line. It returns no command if that asked only for help or the version.
// Only the chosen command's grammar is built, since reflecting on all of them would slow every start.
func parse(s *session, args []string) (*command, error) {
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if slices.Equal(args, []string{"version"}) {
		args = []string{"--version"}
	}
	c, rest := choose(args)
	parser := newParser(c)
	flags, operands := separate(rest, parser.Model.Flags)
	switch {
	case slices.Contains(flags, "--help") || slices.Contains(flags, "-h"):
		printHelp(s.out, s.printer.Width, c, parser.Model.Flags)
		return nil, nil
	case slices.Contains(flags, "--version"):
		fmt.Fprintln(s.out, "orderchk", version())
		return nil, nil
	case len(flags) > 0 && takesValue(flags[len(flags)-1], parser.Model.Flags):
		return nil, usageError(c.name, "%s needs a value", flags[len(flags)-1])
	}
	if len(operands) > 0 {
		flags = append(append(flags, "--"), operands...)
	}
	if _, err := parser.Parse(flags); err != nil {
		return nil, usageError(c.name, "%v", err)
	}
	return &c, nil
}

// flagsOf returns the arguments that can be flags.
func flagsOf(args []string) []string {
	if end := slices.Index(args, "--"); end >= 0 {
		return args[:end]
	}
	return args
}

// choose returns the command that args name, and the other arguments. Flags may come before the name.
func choose(args []string) (command, []string) {
	all := commands()
	for i, arg := range flagsOf(args) {
		named := slices.IndexFunc(all, func(c command) bool { return c.name == arg })
		if named < 0 {
			continue
		}
		if i > 0 {
			if _, operands := separate(args[:i+1], newParser(all[named]).Model.Flags); len(operands) != 1 || operands[0] != arg {
				continue
			}
		}
		return all[named], slices.Delete(slices.Clone(args), i, i+1)
	}
	return all[0], args
}

func newParser(c command) *kong.Kong {
	return kong.Must(c.action, kong.Name("orderchk"), kong.NoDefaultHelp(),
		kong.Vars{"hosts": strings.Join(oracle.Hosts(), ", "), "groups": strings.Join(gen.GroupNames(), ", ")},
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeString)))
}

// separate sorts args into flags and operands, which kong does not let a user mix. An argument
// that starts with a dash but cannot be a flag, such as "-1" or "--- start ---", is an operand.
func separate(args []string, known []*kong.Flag) (flags, operands []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return flags, append(operands, args[i+1:]...)
		case !looksLikeFlag(arg):
			operands = append(operands, arg)
		case !takesValue(arg, known) || i+1 == len(args):
			flags = append(flags, arg)
		default:
			i++
			flags = append(flags, "--"+flagNamed(arg, known).Name+"="+args[i])
		}
	}
	return flags, operands
}

// looksLikeFlag reports whether arg is one or two dashes and a name, with or without a value.
func looksLikeFlag(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	bare := strings.TrimPrefix(strings.TrimPrefix(name, "-"), "-")
	return bare != name && bare != "" && bare[0] >= 'a' && bare[0] <= 'z' && !strings.Contains(bare, " ")
}

func takesValue(arg string, known []*kong.Flag) bool {
	flag := flagNamed(arg, known)
	return flag != nil && !flag.IsBool()
}

func flagNamed(arg string, known []*kong.Flag) *kong.Flag {
	for _, flag := range known {
		if arg == "--"+flag.Name || flag.Short != 0 && arg == "-"+string(flag.Short) {
			return flag
		}
	}
	return nil
}

// decodeString replaces kong's own, which goes through JSON and so damages file names that are not UTF-8.
func decodeString(ctx *kong.DecodeContext, target reflect.Value) error {
	target.SetString(ctx.Scan.Pop().String())
	return nil
}

// usageError refuses the command line of the named command.
func usageError(name, format string, args ...any) error {
	help := "orderchk " + name + " --help"
	if name == commands()[0].name {
		help = "orderchk --help"
	}
	return &lang.Diagnostic{Kind: lang.Input, Message: fmt.Sprintf(format, args...), Help: "see " + help}
}

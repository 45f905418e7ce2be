package runner

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"unicode"
)

// Placeholder stands for the program's file in a [Command].
const Placeholder = "{}"

// A Command is an executable and its arguments, among which [Placeholder] stands for the
// program's file. No shell reads it. It must not be empty.
type Command []string

// ParseCommand splits a template such as `deno run -A {}` at white space. Single or double
// quotes keep a word together. A backslash escapes only a quote or white space, and not inside
// single quotes, so Windows paths need no doubling. Without a placeholder the file goes last.
func ParseCommand(template string) (Command, error) {
	words, err := splitWords([]rune(template))
	if err != nil {
		return nil, err
	}
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("the runtime command is empty: write one such as 'node {}'")
	}
	if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, Placeholder) }) {
		words = append(words, Placeholder)
	}
	return words, nil
}

func splitWords(text []rune) ([]string, error) {
	var (
		words  []string
		word   []rune
		inWord bool // true also after an empty pair of quotes
		quote  rune // the open quote, if any
	)
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\\' && quote != '\'' && i+1 < len(text) && (isQuote(text[i+1]) || unicode.IsSpace(text[i+1])):
			i++
			word, inWord = append(word, text[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && isQuote(c):
			quote, inWord = c, true
		case quote != 0 || !unicode.IsSpace(c):
			word, inWord = append(word, c), true
		case inWord:
			words, word, inWord = append(words, string(word)), nil, false
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the runtime command has a %c that is never closed", quote)
	}
	if inWord {
		words = append(words, string(word))
	}
	return words, nil
}

func isQuote(c rune) bool { return c == '"' || c == '\'' }

// on returns the process that runs file.
func (c Command) on(file string) *exec.Cmd {
	args := make([]string, len(c))
	for i, word := range c {
		args[i] = strings.ReplaceAll(word, Placeholder, file)
	}
	return exec.Command(args[0], args[1:]...)
}

package report

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"golang.org/x/term"

	"github.com/orderchk/orderchk/oracle"
)

// A Style says what the reader's screen can show.
type Style struct {
	Width  int // in columns
	Colour bool
}

const (
	defaultWidth = 100
	minWidth     = 40
	maxWidth     = 160 // longer lines are hard to read
)

// StyleOf returns the style for a file: plain unless it is a terminal. It heeds COLUMNS and https://no-color.org.
func StyleOf(file *os.File) Style {
	style := Style{Width: defaultWidth}
	if isTerminal(file) {
		style.Colour = os.Getenv("NO_COLOR") == ""
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			style.Width = min(width, maxWidth)
		}
	}
	if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && width > 0 {
		style.Width = width
	}
	style.Width = max(style.Width, minWidth)
	return style
}

// isTerminal reports whether file is a terminal that understands escape codes.
func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// A Meter shows the progress of a long search on one line of a terminal. Anywhere else it shows nothing.
type Meter struct {
	file  *os.File
	shown bool
}

// NewMeter returns a meter that writes to file.
func NewMeter(file *os.File) *Meter { return &Meter{file: file} }

const eraseLine = "\r\x1b[K"

// Show is for [oracle.Options.Progress]. It waits until a search has taken a second.
func (m *Meter) Show(p oracle.Progress) {
	if p.Elapsed >= time.Second {
		m.ShowText(progressLine(p))
	}
}

// ShowText replaces the meter's line, and reports whether there is a terminal to show it on.
func (m *Meter) ShowText(line string) bool {
	if !isTerminal(m.file) {
		return false
	}
	m.shown = true
	fmt.Fprint(m.file, eraseLine, clip(line, StyleOf(m.file).Width-1))
	return true
}

func progressLine(p oracle.Progress) string {
	rate := int64(float64(p.States) / p.Elapsed.Seconds())
	return fmt.Sprintf("searching for %d s: %s states, %s a second, %d MiB (Ctrl-C to stop)",
		p.Elapsed/time.Second, grouped(p.States), grouped(rate), p.Memory>>20)
}

// Clear removes the meter's line.
func (m *Meter) Clear() {
	if m.shown {
		m.shown = false
		fmt.Fprint(m.file, eraseLine)
	}
}

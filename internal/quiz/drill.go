package quiz

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/lang"
)

// Drill asks each question in a terminal, marks the reply, and ends with a score.
// It stops early at "q", at the end of in, or when ctx is done.
func Drill(ctx context.Context, in io.Reader, out io.Writer, style report.Style, quiz Quiz) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	d := drill{out: out, style: style, replies: readLines(ctx, in)}
	asked, right := 0, 0
	for i, q := range quiz.Questions {
		d.show(fmt.Sprintf("Question %d of %d. ", i+1, len(quiz.Questions)), &q)
		letters, goOn := d.listen(ctx, &q)
		if !goOn {
			break
		}
		if asked++; d.mark(&q, letters) {
			right++
		}
	}
	fmt.Fprintf(out, "%d of %d right. For the same questions, give --seed %d.\n", right, asked, quiz.Seed)
}

// readLines reads in the background, since a read cannot be interrupted.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

type drill struct {
	out     io.Writer
	style   report.Style
	replies <-chan string
}

// say writes text after a label, and indents its further lines to match.
func (d drill) say(label, text string) {
	for _, line := range report.Wrap(lang.Printable(text), d.style.Width-len(label)) {
		fmt.Fprintln(d.out, label+line)
		label = strings.Repeat(" ", len(label))
	}
}

// headline writes our own words, in the colour of an SGR code if the terminal has colour.
func (d drill) headline(colour, text string) {
	if d.style.Colour {
		text = "\x1b[1;" + colour + "m" + text + "\x1b[m"
	}
	fmt.Fprintln(d.out, text)
}

func (d drill) show(number string, q *Question) {
	d.say("", number+q.Prompt)
	fmt.Fprintf(d.out, "\n  %s\n\n", strings.Join(q.numberedSource(), "\n  "))
	for _, c := range q.Choices {
		d.say("  "+c.label()+" ", c.Text)
	}
	fmt.Fprintln(d.out)
}

// listen asks until it gets letters of the question's choices. It returns none for "?", which gives up on the question.
func (d drill) listen(ctx context.Context, q *Question) (letters []string, goOn bool) {
	last, wanted := q.Choices[len(q.Choices)-1].Letter, "One letter"
	if q.Kind == Possible {
		wanted = "All the letters"
	}
	for {
		fmt.Fprintf(d.out, "%s from a to %s, ? to see the answer, or q to stop: ", wanted, last)
		var reply string
		select {
		case reply, goOn = <-d.replies:
		case <-ctx.Done():
			goOn = false
		}
		fmt.Fprintln(d.out)
		if reply = strings.ToLower(strings.TrimSpace(reply)); !goOn || reply == "q" || reply == "?" {
			return nil, goOn && reply == "?"
		}
		letters = slices.DeleteFunc(strings.Split(reply, ""), func(s string) bool { return strings.ContainsAny(s, " ,()") })
		slices.Sort(letters)
		letters = slices.Compact(letters)
		if n := len(letters); (n == 1 || n > 1 && q.Kind == Possible) && letters[0] >= "a" && letters[n-1] <= last {
			return letters, true
		}
	}
}

// mark says whether a reply is right. If it is not, it names the mistake and tells the run.
func (d drill) mark(q *Question, letters []string) (right bool) {
	const green, red, plain = "32", "31", "39"
	key := "(" + strings.Join(q.Key(), ") and (") + ")"
	switch right = slices.Equal(letters, q.Key()); {
	case right:
		d.headline(green, "Right.")
	case len(letters) == 0:
		d.headline(plain, "The answer is "+key+".")
	default:
		d.headline(red, "No, the answer is "+key+".")
	}
	for _, c := range q.choicesThatAre(false) {
		if slices.Contains(letters, c.Letter) {
			d.say("  "+c.label()+" ", c.Why)
		}
	}
	for _, note := range q.Notes {
		d.say("  ", note)
	}
	if !right {
		fmt.Fprintln(d.out)
		for n, step := range q.Explanation {
			d.say(fmt.Sprintf("%3d. ", n+1), step)
		}
	}
	fmt.Fprintln(d.out)
	return right
}

package report

import (
	"fmt"
	"strings"

	"github.com/orderchk/orderchk/internal/post"
	"github.com/orderchk/orderchk/lang"
)

// A Tally counts what became of the JavaScript blocks of a post, and of their claimed outputs.
type Tally struct{ Blocks, Skipped, Refused, Claims, Guaranteed int }

// Tally writes the line that sums up a post.
func (p *Printer) Tally(name string, t Tally) {
	parts := []string{plural(t.Blocks, "JavaScript block")}
	if t.Skipped > 0 {
		parts = append(parts, fmt.Sprint(t.Skipped, " skipped"))
	}
	if t.Refused > 0 {
		parts = append(parts, p.paint(red, fmt.Sprint(t.Refused, " refused")))
	}
	claims, tone := fmt.Sprintf("%s of %s guaranteed", grouped(int64(t.Guaranteed)), plural(t.Claims, "claimed output")), green
	if t.Claims == 0 {
		claims, tone = "no claimed output found", plain
	} else if t.Guaranteed < t.Claims {
		tone = red
	}
	p.Separate()
	fmt.Fprintf(p.w, "%s: %s; %s\n", lang.Printable(name), strings.Join(parts, ", "), p.paint(tone, claims))
	if t.Refused > 0 {
		fmt.Fprintf(p.w, "  help: to leave a block out, put <!-- %s --> on the line before it\n", post.SkipMark)
	}
}

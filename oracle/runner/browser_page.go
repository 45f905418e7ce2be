package runner

import (
	_ "embed"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed probe.js
var probeScript string

//go:embed documents.js
var documentsScript string

// hostPage returns the page that runs the documents.
func hostPage() string {
	return fmt.Sprintf(`<!doctype html><link rel="icon" href="data:,"><body><script>(%s)(%q)</script>`, documentsScript, nextPath)
}

const (
	nextPath = "orderchk-next"
	// quietMS is how long a page waits for messages that the probe cannot track.
	quietMS  = 25
	maxLines = 100_000
)

// A pageReport is what probe.js says about one run.
type pageReport struct {
	Lines, Errors []string
	Cut, Flooded  bool
	Unreadable    string
}

// document returns the page that runs p, with the probe in front.
func document(p Program, limit time.Duration) string {
	probe := fmt.Sprintf(`<!doctype html><script>(%s)({seed: %d, quiet: %d, limit: %d, maxLines: %d, seesRejections: %t},
new Int32Array(new SharedArrayBuffer(8)))</script>`,
		probeScript, p.Seed, quietMS, limit.Milliseconds(), maxLines, strings.Contains(p.Source, "unhandledrejection"))
	kind := ""
	switch strings.ToLower(path.Ext(p.Name)) {
	case ".html", ".htm":
		return probe + p.Source
	case ".mjs":
		kind = ` type="module"`
	}
	// https://html.spec.whatwg.org/multipage/scripting.html#restrictions-for-contents-of-script-elements
	escaped := strings.NewReplacer("</script", `<\/script`, "</SCRIPT", `<\/SCRIPT`, "<script", `\x3Cscript`).Replace(p.Source)
	return probe + "<body><script" + kind + ">" + escaped + "\n</script>"
}

// isolate keeps a page from reaching any other server, and lets it share memory with its workers.
func isolate(header http.Header, host string) {
	header.Set("Cache-Control", "no-store")
	// In Firefox 'self' means nothing to a worker that is made from a Blob.
	header.Set("Content-Security-Policy", "default-src http://"+host+" 'unsafe-inline' 'unsafe-eval' blob: data:; form-action 'none'")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Embedder-Policy", "require-corp")
}

// answer replies to a request of the program with a little JSON. If slow, it may pause and split
// the body. A path that ends in .missing gets status 404, and one in .broken loses its connection.
func answer(w http.ResponseWriter, r *http.Request, slow bool) {
	const body = `{"id":1,"name":"orderchk"}`
	pause := func() {
		if slow && rand.N(2) == 0 {
			_ = http.NewResponseController(w).Flush() // the page may be gone
			time.Sleep(rand.N(12 * time.Millisecond))
		}
	}
	if slow {
		time.Sleep(rand.N(8 * time.Millisecond))
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", fmt.Sprint(len(body)))
	switch path.Ext(r.URL.Path) {
	case ".broken":
		panic(http.ErrAbortHandler)
	case ".missing":
		w.WriteHeader(http.StatusNotFound)
	}
	for _, piece := range []string{body[:4], body[4:]} {
		pause()
		_, _ = io.WriteString(w, piece)
	}
}

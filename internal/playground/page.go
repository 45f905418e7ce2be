package playground

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"strings"
)

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

// A setup is the data that a page starts with: a recording, or else what a live page offers.
type setup struct {
	Examples  []example  `json:"examples,omitempty"`
	Hosts     []string   `json:"hosts,omitempty"`
	Topics    []string   `json:"topics,omitempty"`
	Levels    int        `json:"levels,omitempty"`
	Recording *recording `json:"recording,omitempty"`
}

// A page is the viewer as one file.
type page struct {
	html string
	// policy allows the page's own script and style, and nothing else.
	policy string
}

func newPage(s setup) page {
	var style string
	for _, name := range []string{"theme.css", "layout.css", "editor.css", "orders.css", "stepper.css"} {
		style += asset(name)
	}
	script := link("main.js", asset)
	data, _ := json.Marshal(s) // it cannot fail, and escapes "<", so no text can end the element
	policy := "default-src 'none'; script-src " + hashSource(script) + "; style-src " + hashSource(style) +
		"; img-src data:; base-uri 'none'; form-action 'none'"
	if s.Recording == nil {
		policy += "; connect-src 'self'"
	}
	return page{strings.NewReplacer(
		"<!-- policy -->", `<meta http-equiv="Content-Security-Policy" content="`+policy+`">`,
		"<!-- style -->", "<style>"+style+"</style>",
		"<!-- setup -->", `<script type="application/json" id="setup">`+string(data)+"</script>",
		"<!-- script -->", `<script type="module">`+script+"</script>",
	).Replace(asset("index.html")), policy}
}

// asset returns a file of the page with the line ends that a browser hashes, however Git checked it out.
func asset(name string) string {
	text, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

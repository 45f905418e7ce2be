package oracle_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

// eachAPIProgram runs a subtest for each program in a file, with what a real runtime printed for it.
func eachAPIProgram(t *testing.T, file string, test func(t *testing.T, program runner.Program, want []string)) {
	t.Helper()
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(archive.Files, 2) {
		t.Run(pair[0].Name, func(t *testing.T) {
			test(t, runner.Program{Name: pair[0].Name, Source: string(pair[0].Data)}, strings.Split(strings.TrimSuffix(string(pair[1].Data), "\n"), "\n"))
		})
	}
}

func TestNodeAPI(t *testing.T) {
	eachAPIProgram(t, "testdata/node-api.txtar", func(t *testing.T, program runner.Program, want []string) {
		for _, host := range []string{"node20", "node"} {
			p := compile(t, program.Name, program.Source, oracle.Options{Host: host, NoIOErrors: true, Missing: []string{"*.missing"}})
			result, err := p.Orders(t.Context(), oracle.Listing{All: true, Limit: 2})
			if err != nil {
				t.Fatal(err)
			}
			if allowed, err := p.Allows(want); !allowed || result.Count != "1" {
				last := result.Outcomes[len(result.Outcomes)-1]
				t.Fatalf("%s: %s outcomes, error %v (-real +model):\n%s", host, result.Count, err, cmp.Diff(want, last.Lines))
			}
		}
	})
}

func TestNodeAPIOnRealNode(t *testing.T) {
	nodes := runnertest.Nodes(t)
	eachAPIProgram(t, "testdata/node-api.txtar", func(t *testing.T, program runner.Program, want []string) {
		for _, node := range nodes {
			runtime := node.Runtime()
			runtime.Dir = t.TempDir()
			result, err := runtime.Run(t.Context(), program)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, result.Lines); diff != "" {
				t.Errorf("%s (-recorded +real):\n%s", node.Host(), diff)
			}
		}
	})
}

// TestUnknownIO lists every outcome, with a ! before those that need I/O to fail.
func TestUnknownIO(t *testing.T) {
	const fs = "const fs = require('fs');\n"
	tests := []struct {
		name, source string
		options      oracle.Options
		want         []string
	}{
		{name: "any path can fail, and not only as missing",
			source: fs + "fs.readFile('a', 'utf8', (e, text) => console.log(!e ? text : e.code === 'ENOENT' ? 'missing' : 'other'))",
			want:   []string{"!missing", "!other", "<content…>"}},
		{name: "a code that the program names is possible",
			source: fs + "try { fs.mkdirSync('d'); console.log('made') } catch (e) { console.log(e.code !== 'EEXIST' ? e.code : 'exists') }",
			want:   []string{"!E<other code>", "!ENOENT", "!exists", "made"}},
		{name: "the program's own file exists",
			source: fs + "fs.promises.stat(__filename).then(() => console.log('ok'), () => console.log('failed'))",
			want:   []string{"ok"}},
		{name: "failures can be assumed away", options: oracle.Options{NoIOErrors: true},
			source: fs + "fs.unlink('a', (e) => console.log(e, fs.existsSync('b')))",
			want:   []string{"null true"}},
		{name: "a missing file is certain", options: oracle.Options{Missing: []string{"*.txt"}},
			source: fs + "fs.access(require('path').join(__dirname, 'a.txt'), (e) => console.log(e.code, e.path))",
			want:   []string{"ENOENT <dirname>/a.txt"}},
		{name: "a failed read needs only one round trip", options: oracle.Options{Host: "node24"},
			source: fs + "fs.readFile('a', () => console.log('read')); setImmediate(() => console.log('immediate'))",
			want:   []string{"!read immediate", "immediate read"}},
		{name: "a long read gives up its thread", options: oracle.Options{Host: "node26", NoIOErrors: true},
			source: fs + `let done = 0;
				for (let i = 0; i < 4; i++) fs.readFile('a', () => done++);
				fs.stat('b', () => console.log(done ? 'later' : 'first'))`,
			want: []string{"first", "later"}},
		{name: "a path is one kind of thing", options: oracle.Options{NoIOErrors: true},
			source: fs + "const s = fs.statSync('a'); console.log(s.isFile(), s.isDirectory())",
			want:   []string{"false false", "false true", "true false"}},
		{name: "declared callbacks finish in any order",
			source: "// orderchk: io db.query, copy\ndb.query('q', () => console.log('a')); copy(() => console.log('b')); console.log('c')",
			want:   []string{"c a b", "c b a"}},
		{name: "a declared callback is error-first", options: oracle.Options{Declared: []string{"db.query"}},
			source: "require('./lib/db.js').query('q', (e, rows) => console.log(e ? e.message : rows))",
			want:   []string{"!<message…>", "<result…>"}},
		{name: "a lone parameter is the result unless it is named like an error",
			source: "// orderchk: io $.get\n$.get('u', function (data) { console.log(data); $.get('v', err => console.log(!err)) })",
			want:   []string{"!", "!<result…> false", "<result…> true"}},
		{name: "declared handlers in an options object",
			source: "// orderchk: io $.ajax\n$.ajax({ success: () => console.log('yes'), error: () => console.log('no'), complete: () => console.log('end') })",
			want:   []string{"!no end", "yes end"}},
		{name: "a member of a result can be missing",
			source: "// orderchk: io db.find\ndb.find((user) => console.log(`hello ${user.name}`))",
			want:   []string{"!", "!", "!hello null", "!hello undefined", "hello <data…>"}},
		{name: "a test of a result goes both ways, and stays the same", options: oracle.Options{NoIOErrors: true},
			source: "// orderchk: io-promise get\nconst r = await get(); console.log(!r.ok, !r.ok); await get(); console.log(r.ok ? 'yes' : 'no')",
			want:   []string{"false false yes", "true true no"}},
		{name: "a query may find nothing without failing", options: oracle.Options{NoIOErrors: true},
			source: "// orderchk: io db.query\ndb.query('q', (e, row) => console.log(row ? 'found' : 'missing', row == null))",
			want:   []string{"found false", "missing false", "missing true"}},
		{name: "each test for a missing result gives the same answer", options: oracle.Options{NoIOErrors: true},
			source: "// orderchk: io-promise get\nconst r = await get(), [d = 'default'] = [r]; console.log(r === null, r ?? 'none', d)",
			want:   []string{"false <result…> <result…>", "false none default", "true none <result…>"}},
		{name: "a result that was found missing has no members", options: oracle.Options{NoIOErrors: true},
			source: "// orderchk: io-promise get\nconst r = await get(); try { r === null; r.id; console.log(r === null) } catch (e) { console.log(e.name) }",
			want:   []string{"TypeError", "false"}},
		{name: "an untested result that is missing is a failure",
			source: "// orderchk: io-promise get\nconst r = await get().catch(() => ({})); try { r.id; console.log('read') } catch (e) { console.log(e.name) }",
			want:   []string{"!TypeError", "read"}},
		{name: "a result can be thrown",
			source: "// orderchk: io $.ajax\nnew Promise((success, error) => $.ajax({ success, error })).then(() => console.log('ok'))",
			want:   []string{"!", "ok"}},
		{name: "a result that equals a value is that value", options: oracle.Options{NoIOErrors: true},
			source: "// orderchk: io-promise get\nconst { code } = await (await get()).json(); console.log(code === 0 ? !code && code !== 1 : 'other')",
			want:   []string{"other", "true"}},
		{name: "a file may not hold JSON",
			source: fs + "try { JSON.parse(fs.readFileSync(__filename)).a.b; console.log('found') } catch (e) { console.log(e.name) }",
			want:   []string{"!SyntaxError", "!TypeError", "found"}},
		{name: "a streamed file may be empty", options: oracle.Options{NoIOErrors: true},
			source: fs + "let text = ''; fs.createReadStream('a').on('data', (chunk) => text += chunk).on('end', () => console.log(`[${text}]`))",
			want:   []string{"[<content…>]", "[]"}},
		{name: "a declared promise", options: oracle.Options{DeclaredPromises: []string{"axios.get", "fetch"}},
			source: "import { get } from 'axios'; try { await fetch('u'); console.log('got ' + await get('v')) } catch { console.log('failed') }",
			want:   []string{"!failed", "got <result…>"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, o := range orders(t, test.source, test.options, oracle.Listing{All: true, Limit: 20}).Outcomes {
				text := strings.Join(o.Lines, " ")
				if o.FailedIO {
					text = "!" + text
				}
				got = append(got, text)
			}
			slices.Sort(got)
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("outcomes (-want +got):\n%s", diff)
			}
		})
	}
}

func TestNodeAPIRefusals(t *testing.T) {
	tests := []struct{ source, want string }{
		{"window.addEventListener('load', f)", "window belongs to a browser"},
		{"new URL('a:b')", "URL is not modelled"},
		{"process.env.HOME", "process.env is not modelled"},
		{"process.stdout.write = () => {}", "replacing process.stdout.write"},
		{"require('fs').createWriteStream('a')", "fs.createWriteStream is not modelled"},
		{"new (require('stream').Transform)()", "stream.Transform is not modelled"},
		{"require('stream').Readable.from('text').read(2)", "by a given size"},
		{"Object.keys(new Proxy({}, {}))", "this use of a Proxy"},
		{"new Proxy({}, { getPrototypeOf: () => null }) instanceof Object", "this use of a Proxy"},
		{"new Proxy(Object.freeze({ a: 1 }), { get: () => 2 }).a", "whose target is locked"},
		{"import { watch } from 'fs'", "fs.watch is not modelled"},
		{"require('node:http')", `the module "node:http" is not modelled`},
		{"require('axios')", "io-promise axios.someFunction`"},
		{"import './lib/db.js'", `the file "./lib/db.js" is not part of the program`},
		{"setTimeout(() => db.users.find(1))", "orderchk: io db.users.find`"},
		{"(async () => { await copyFile() })()", "orderchk: io-promise copyFile`"},
		{"fs.readFile('a', () => {})", "const fs = require('fs')"},
		{"// orderchk: io db.query\ndb.close()", "db.close is not modelled"},
		{"// orderchk: io query\nquery('q')", "this call has none"},
		{"// orderchk: io-promise query\nquery().then((r) => r.rows.map(String), () => {})", "cannot be known"},
		{"// orderchk: io-promise query\nquery().then((r) => typeof r.rows)", "cannot be known"},
		{"// orderchk: io-promise query\nquery().then((r) => r.count + 1)", "cannot be known"},
		{"// orderchk: io-promise query\nquery().then((r) => new Set([1]).has(r.id))", "cannot be known"},
		{"// orderchk: io a..b", "is not the name of a function"},
		{"// orderchk: promise a", "this comment declares nothing"},
		{"if (require('fs').readFileSync(__filename, 'utf8')) console.log(1)", "cannot be known"},
		{"Object.keys(require('fs').statSync(__filename))", "Stats"},
		{"Array.isArray(require('fs').readdirSync(__dirname))", "the class of <file names>"},
		{"require('fs').unlinkSync(__filename)", "the program's own file"},
		{"require('fs').writeFileSync('a.missing', '')", "declared missing"},
		{"process.on('uncaughtException', () => clearImmediate(next)); setImmediate(() => { throw 1 }); const next = setImmediate(() => {})", "clearing this immediate"},
		{"process.on('uncaughtException', () => {}); setImmediate(() => process.nextTick(() => { clearImmediate(next); throw 1 })); const next = setImmediate(() => {})", "clearing this immediate"},
	}
	for _, test := range tests {
		_, err := compile(t, "main.js", test.source, oracle.Options{Missing: []string{"*.missing"}}).Orders(t.Context(), oracle.Listing{Limit: 1})
		var refusal *oracle.Error
		if !errors.As(err, &refusal) || refusal.Line == 0 || !strings.Contains(refusal.Message+refusal.Help, test.want) {
			t.Errorf("%s: got %#v, want a refusal with a position and %q", test.source, err, test.want)
		}
	}
}

package oracle_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

var streamCount = flag.Int("streams", 15, "how many generated stream programs to compare with real Node")

// beat prints from the next few ticks and microtasks, which shows exactly when everything else happens.
const streamPrelude = `const { Readable } = require('stream'), log = console.log;
let n = 0;
function beat(name) {
  const go = (schedule, kind, left) => left && schedule(() => { log(name, kind, left); go(schedule, kind, left - 1) });
  go(process.nextTick, 'tick', 4); go(queueMicrotask, 'job', 7);
}
const onData = (chunk) => log('data', chunk);
`

var (
	streamOptions = []string{"", "", "objectMode: true,", "highWaterMark: 2,", "highWaterMark: 0,", "encoding: 'utf8',"}
	streamReads   = []string{
		"", "log('_read'); this.push(n < 3 ? 'c' + n++ : null)", "this.push('a'); this.push('b'); this.push(null)",
		"log('_read'); process.nextTick(() => this.push(n < 3 ? 'c' + n++ : null))", "this.push(n++ < 2 ? '' : null)",
		"queueMicrotask(() => this.push(n < 3 ? 'c' + n++ : null))", "setImmediate(() => this.push(n < 2 ? 'c' + n++ : null))",
		"if (n++ > 1) throw new Error('read'); this.push('é')",
	}
	streamIterables = []string{
		"'text'", "[]", "['a', 'b', 'c']", "['a', Promise.resolve('b'), 'c']", "['a', null]",
		"(function* () { try { yield 'a'; log('body'); yield 'b'; yield 'c' } finally { log('finally') } })()",
		"(async function* () { try { yield 'a'; log('body'); await 0; yield 'b' } finally { log('finally') } })()",
		"(async function* () { yield 'a'; throw new Error('body') })()",
	}
	streamActions = []string{
		"r.pause()", "r.resume()", "log('read', r.read())", "r.read(0)", "r.push('p')", "r.push(null)",
		"r.on('data', onData)", "r.on('data', onData)", "r.off('data', onData)", "r.once('data', () => r.pause())",
		"r.on('readable', onReadable)", "r.once('readable', onReadable)", "r.off('readable', onReadable)",
		"r.once('data', () => r.destroy())", "setImmediate(() => r.destroy(new Error('destroyed')))",
		"log(r.isPaused(), r.readableFlowing, r.destroyed, r.readable, r.readableEnded)",
	}
)

func streamProgram(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	var b strings.Builder
	fmt.Fprintf(&b, "%sconst r = %s;\n", streamPrelude, pick(
		fmt.Sprintf("new Readable({ %s read() { %s } })", pick(streamOptions...), pick(streamReads...)),
		fmt.Sprintf("Readable.from(%s%s)", pick(streamIterables...), pick("", "", ", { highWaterMark: 3 }", ", { objectMode: false }"))))
	fmt.Fprintf(&b, "const onReadable = () => { log('readable'); %s };\n", pick("", "log(r.read())", "while (r.read() !== null);"))
	for _, event := range []string{"end", "close", "pause", "resume", "error"} {
		fmt.Fprintf(&b, "r.on('%s', (e) => { log('%[1]s', e?.message); %s });\n", event, pick("", "beat('"+event+"')"))
	}
	fmt.Fprintln(&b, pick("", "", "r.pipe(process.stdout);", fmt.Sprintf(
		"(async () => { for await (const x of r) { log('got', x); beat('turn'); %s } })().catch((e) => log(e.message)).then(() => beat('after'));",
		pick("", "break", "await 0"))))
	for range random.IntN(6) {
		fmt.Fprintf(&b, pick("%s;\n", "%s;\n", "process.nextTick(() => %s);\n", "queueMicrotask(() => %s);\n", "setImmediate(() => %s);\n"), pick(streamActions...))
	}
	return b.String() + "beat('main');\n"
}

func TestGeneratedStreamsOnRealNode(t *testing.T) {
	for _, node := range runnertest.Nodes(t) {
		for seed := range uint64(*streamCount) {
			source := streamProgram(seed)
			observed := node.Run(t, runner.Program{Name: "main.js", Source: source})
			result := orders(t, source, oracle.Options{Host: node.Host()}, oracle.Listing{Limit: 1})
			if diff := cmp.Diff(observed.Lines, result.Outcomes[0].Lines); diff != "" || result.Verdict != oracle.Guaranteed {
				t.Fatalf("%s\non %s is %s (-real +model):\n%s", source, node.Host(), result.Verdict, diff)
			}
		}
	}
}

package oracle

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// workerPrograms draws programs that strain freezing and the reductions: a few workers,
// some of them alike, that share objects of every sort and wait for I/O and timers.
var workerPrograms = rapid.Custom(func(t *rapid.T) string {
	pick := func(label string, options ...string) string { return rapid.SampledFrom(options).Draw(t, label) }
	var b strings.Builder
	b.WriteString(workerPrelude)
	waits := []string{"await io()", "await io()", "await fs.promises.stat(__filename)"}
	if rapid.IntRange(0, 2).Draw(t, "timed") == 2 {
		waits = append(waits, "await sleep(1)", "await sleep(3)", "await sleep(20)", "await new Promise(setImmediate)")
	}
	// A few actions for each program make its workers meet.
	actions := rapid.SliceOfN(rapid.SampledFrom(workerActions), 0, 4).Draw(t, "actions")
	actions = append(actions, "log(id)", "")
	kinds := rapid.IntRange(1, 3).Draw(t, "kinds")
	for kind := range kinds {
		fmt.Fprintf(&b, "async function work%d(id) {\n  let mine = {id: %s};\n  %s;\n", kind, pick("own", "id", "7"), pick("before", actions...))
		for range rapid.IntRange(1, 2).Draw(t, "steps") {
			fmt.Fprintf(&b, "  %s;\n  %s;\n  %s;\n", pick("wait", waits...), pick("first", actions...), pick("second", actions...))
		}
		fmt.Fprintf(&b, "  return %s\n}\n", pick("result", "id", "0", "n", "mine"))
	}
	var calls []string
	for id := range rapid.IntRange(2, 4).Draw(t, "workers") {
		calls = append(calls, fmt.Sprintf("work%d(%s)", id%kinds, pick("id", fmt.Sprint(id), fmt.Sprint(id), "9")))
	}
	report := pick("report", "log('done')", "log(n)", "log(n, list.length, show(o), show([...map]))", "log(show(list), show(slots), globalThis.g)")
	fmt.Fprintf(&b, "%s\n", strings.NewReplacer("CALLS", strings.Join(calls, ", "), "REPORT", report).Replace(pick("join", workerJoins...)))
	if rapid.Bool().Draw(t, "direct") {
		return strings.ReplaceAll(b.String(), "log(", "console.log(")
	}
	return b.String()
})

const workerPrelude = `const fs = require('fs'), log = console.log, show = JSON.stringify
const io = () => new Promise((resolve) => fs.stat(__filename, () => resolve()))
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
let n = 0, last = {id: -1}, tail = Promise.resolve(), open
const list = [], slots = [0, 0, 0, 0], o = {a: 0, b: {c: 0}}, map = new Map([[0, 0]]), waiters = []
const gate = new Promise((resolve) => { open = resolve })
const ids = (function* () { for (let i = 0; ; i++) yield i })(), keys = map.keys()
class Account { #sum = 0; add(x) { return this.#sum += x } }
const account = new Account()
`

var workerJoins = []string{
	"CALLS",
	"Promise.all([CALLS]).then(() => { REPORT })",
	"Promise.all([CALLS]).then((results) => { log(show(results)); REPORT }, () => log('failed'))",
	"(async () => { await Promise.allSettled([CALLS]); REPORT })()",
	"Promise.race([CALLS]).then((first) => log('first', show(first)))",
	"const all = Promise.all([CALLS]); all.then(() => io()).then(() => all).then((results) => log(show(results)))",
	"let taken = 0; Promise.all([0, 1, 2].map(async () => { while (taken < 4) { const job = taken++; await io(); slots[job] = job; log('end ' + job) } }))" +
		".then(() => { REPORT })",
	"let finished = 0; [CALLS].forEach((p, i) => p.then(() => log(`${i} is number ${++finished}`)))",
	"const ps = [CALLS]; let left = ps.length; for (const p of ps) p.then(() => { if (--left === 0) { REPORT } })",
	"(async () => { for (const p of [CALLS]) log(show(await p)); REPORT })()",
}

var workerActions = []string{
	"log('same')", "log('a' + id); log('b')", "process.stdout.write('w' + id)", "log('n', n)",
	"n++", "n = n * 2 + id", "mine.seen = n", "n = (mine.seen ?? 0) + 1", "if (n % 2) await io()",
	"list.push(id)", "list.push(mine)", "log('took', show(list.shift()))", "list.pop()", "list.length = 0", "list.unshift(n)",
	"slots[id] = n + 1", "slots[n % 4]++", "log('slot', slots[1])", "slots.reverse()",
	"o['k' + id] = mine", "delete o.a", "o.a = id", "o.b.c++", "o.b = {c: id}", "mine.b = o.b", "log('b', mine.b === o.b)", "Object.freeze(o)",
	"map.set(id % 2, n)", "map.delete(0)", "map.set(mine, id)", "log('has', map.has(last), map.size)", "log('key', show(keys.next()))",
	"last = mine", "last.id += 10", "log('mine', mine.id, last === mine)", "mine = last", "mine = {id, next: () => mine}",
	"log('id', ids.next().value)", "log('sum', account.add(id))", "globalThis.g = id", "Array.prototype.x = id", "log('x', [].x)",
	"open(id)", "gate.then((by) => log('gate', by, id))", "await Promise.race([gate, io()])",
	"tail = tail.then(io).then(() => log('turn', id))", "await tail", "await null", "process.nextTick(log, 'tick')",
	"await new Promise((resolve) => waiters.push(resolve))", "waiters.shift()?.()", "await Promise.all([io(), 1])",
	"console.info = (x) => log(x.length)", "console.info(`i${id}`)",
	"if (n === 1) throw new Error('x')", "if (id === 1) process.exit(2)", "mine[Symbol()] = 1", "fs.stat('other.txt', (e) => log('stat', !e))",
}

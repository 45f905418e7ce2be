package gen

// browserGroups returns the groups that only a web page has.
func browserGroups() []Group {
	groups := []Group{
		{Name: "timer-chains", Summary: "nested timers, up to the 4 ms clamp", percent: 6, needs: "setTimeout", forms: chainForms()},
		{Name: "frames", Summary: "requestAnimationFrame and requestIdleCallback", percent: 22, needs: "requestAnimationFrame", forms: frameForms()},
		{Name: "scheduler", Summary: "scheduler.postTask and scheduler.yield", percent: 14, needs: "scheduler", forms: schedulerForms()},
		{Name: "posting", Summary: "window.postMessage and MessageChannel", percent: 25, needs: "MessageChannel", forms: postingForms()},
		{Name: "workers", Summary: "dedicated workers", percent: 4, needs: "Worker", forms: workerForms()},
		{Name: "dom-events", Summary: "listeners, capture, bubbling, click() and AbortController", percent: 25, needs: "document", forms: domEventForms()},
		{Name: "mutations", Summary: "MutationObserver and changes to the tree", percent: 25, needs: "MutationObserver", forms: mutationForms()},
		{Name: "page", Summary: "load events and inserted scripts", percent: 14, needs: "document", forms: pageForms()},
		{Name: "page-errors", Summary: "throws and rejections, with listeners on window", percent: 12, needs: "reportError", forms: pageErrorForms()},
		{Name: "xhr", Summary: "XMLHttpRequest, async and sync", percent: 14, needs: "XMLHttpRequest", forms: requestForms()},
		{Name: "fetch", Summary: "fetch, aborts and body reads", percent: 16, needs: "fetch", forms: fetchForms()},
	}
	for i := range groups {
		groups[i].Isolation, groups[i].Runs = Alone, OnBrowsers
	}
	return groups
}

// elements declares what the holes $outer, $inner and $text stand for.
const elements = "const outer = document.createElement('div'), inner = document.createElement('span'), text = document.createTextNode('');\n" +
	"document.body.append(outer); outer.append(inner); inner.append(text);"

func statements(texts ...string) []form {
	forms := make([]form, len(texts))
	for i, text := range texts {
		forms[i] = form{kind: statement, text: text}
	}
	return forms
}

func chainForms() []form {
	return statements(
		"(function $name(n) { setTimeout(() => { if (n < $count + 2) return $name(n + 1); setTimeout($callback, 3); setTimeout($callback, 0); }); })(0);",
		"(async () => { for (let i = 0; i < $count + 3; i++) await new Promise((resolve) => setTimeout(resolve)); $body })();",
	)
}

func frameForms() []form {
	return append(statements(
		"requestAnimationFrame($callback);",
		"requestAnimationFrame($callback); requestAnimationFrame($callback);",
		"cancelAnimationFrame($earlierFrame);",
		"requestAnimationFrame(() => { $log; cancelAnimationFrame($name); }); const $name = requestAnimationFrame($callback);",
		"requestIdleCallback($callback);",
		"requestIdleCallback($callback, { timeout: $count });",
		"cancelIdleCallback($earlierIdle);",
	),
		form{kind: statement, declares: "Frame", text: "const $name = requestAnimationFrame($callback);"},
		form{kind: statement, declares: "Idle", text: "const $name = requestIdleCallback($callback);"},
		form{kind: promise, text: "new Promise(requestAnimationFrame)"},
	)
}

func schedulerForms() []form {
	return append(statements(
		"scheduler.postTask($callback);",
		"scheduler.postTask($callback, { priority: 'user-blocking' });",
		"scheduler.postTask($callback, { priority: 'background' }).then($callback);",
		"scheduler.postTask($callback, { delay: $delay });",
		"scheduler.postTask(async () => { $log; await scheduler.yield(); $body }, { priority: 'background' });",
		"const $name = new AbortController(); scheduler.postTask($callback, $name).catch($callback); $name.abort();",
	), form{kind: promise, text: "scheduler.yield()"}, form{kind: promise, text: "scheduler.postTask(() => $value)"})
}

func postingForms() []form {
	const channel = "const $name = new MessageChannel(); "
	return append(statements(
		"addEventListener('message', ({ data }) => { if (data === '$name') { $body } }, true); postMessage('$name', '*');",
		"addEventListener('message', $callback, { once: true }); addEventListener('message', $callback, { once: true }); postMessage(0, '*');",
		channel+"$name.port1.onmessage = $callback; $name.port2.postMessage(1);",
		channel+"$name.port1.onmessage = () => { $name.port1.close(); $body }; $name.port2.postMessage(1); $name.port2.postMessage(2);",
		channel+"$name.port1.onmessage = () => { $log; $name.port1.postMessage(1); }; $name.port2.onmessage = $callback; $name.port2.postMessage(1);",
		channel+"$name.port2.postMessage(1); $name.port1.addEventListener('message', $callback); setTimeout(() => { $log; $name.port1.start(); }, $delay);",
		"$earlierChannel.port2.postMessage(1);",
	), form{kind: statement, declares: "Channel", text: channel + "$name.port1.onmessage = $callback;"})
}

func workerForms() []form {
	worker := func(script string) string {
		return "const $name = new Worker(URL.createObjectURL(new Blob([`" + script + "`]))); "
	}
	// A program has at most one, since each multiplies its states.
	return []form{
		{kind: opening, text: worker("onmessage = ({ data }) => postMessage(data);") + "$name.onmessage = $callback; $name.postMessage(1);"},
		{kind: opening, text: worker("$log; setTimeout(() => postMessage(2)); postMessage(1);") + "$name.onmessage = ({ data }) => console.log($label, data);"},
		{kind: opening, text: worker("postMessage(1); postMessage(2);") + "$name.onmessage = () => { $name.terminate(); $body };"},
	}
}

// Listeners and observers that have a body call it a bounded number of times, so that every program ends.

func domEventForms() []form {
	const once = ", { once: true });"
	return append(statements(
		"$inner.addEventListener('click', $callback"+once+" $outer.addEventListener('click', $callback"+once+" $inner.click();",
		"$outer.addEventListener('click', $callback, { once: true, capture: true }); $inner.click();",
		"$inner.addEventListener('click', (event) => console.log($label, event.eventPhase), true);",
		"document.addEventListener('click', (event) => { $log; queueMicrotask(() => console.log($label, event.eventPhase)); });",
		"$inner.addEventListener('click', (event) => { event.stopPropagation(); $body }"+once,
		"$outer.addEventListener('click', (event) => { event.stopImmediatePropagation(); $body }, { once: true, capture: true });",
		"$outer.onclick = () => { $outer.onclick = null; $body return false; };",
		"const $name = () => $log; $outer.addEventListener('click', () => $outer.removeEventListener('click', $name)); $outer.addEventListener('click', $name);",
		"$inner.click(); $log;",
		"$outer.click();",
		"setTimeout(() => { $inner.click(); $log; }, $delay);",
		"console.log($label, $inner.dispatchEvent(new Event('click', { bubbles: true, cancelable: true })));",
		"$inner.dispatchEvent(new CustomEvent('click'));",
		"$earlierAborter.abort();",
		"AbortSignal.timeout($delay).addEventListener('abort', $callback);",
	), form{kind: statement, declares: "Aborter",
		text: "const $name = new AbortController(); $name.signal.onabort = $callback; $inner.addEventListener('click', () => $log, $name);"})
}

func mutationForms() []form {
	const everything = "{ attributes: true, childList: true, characterData: true, subtree: true }"
	observer := func(target, options string) form {
		return form{kind: statement, declares: "Observer", text: "let $name_runs = 0; const $name = new MutationObserver((records) => { " +
			"console.log($label, records.length); if ($name_runs++ === 0) { $body } }); $name.observe(" + target + ", " + options + ");"}
	}
	return append(statements(
		"$inner.setAttribute('title', 'x');",
		"$outer.dataset.n = $count; $log;",
		"$inner.classList.toggle('on');",
		"$outer.removeAttribute('data-n');",
		"$inner.style.width = $count + 'px';",
		"$text.data = $count;",
		"$inner.textContent = $count;",
		"$inner.innerText = $count;",
		"$inner.innerHTML = '<b>' + $count + '</b>';",
		"$outer.append(document.createElement('p'), 'text');",
		"$outer.prepend($inner);",
		"$inner.remove(); $inner.id = 'gone';",
		"$outer.replaceChildren($inner);",
		"console.log($label, $earlierObserver.takeRecords().length);",
		"$earlierObserver.disconnect();",
	),
		form{kind: opening, text: "new MutationObserver((records) => console.log($label, records.map((r) => r.type[2]).join(''))).observe($outer, " + everything + ");"},
		observer("$outer", everything), observer("$inner", "{ attributes: true }"), observer("$inner", "{ childList: true }"),
		observer("$outer", "{ attributeFilter: ['title', 'class'], subtree: true }"),
	)
}

func pageForms() []form {
	script := func(kind string) string {
		return "const $name = document.createElement('script'); $name.type = '" + kind + "'; " +
			"$name.textContent = \"queueMicrotask(() => $log); $log\"; document.head.append($name); $log;"
	}
	return statements(
		"document.addEventListener('DOMContentLoaded', $callback);",
		"addEventListener('DOMContentLoaded', $callback);",
		"addEventListener('load', $callback);",
		"document.addEventListener('readystatechange', () => console.log($label, document.readyState));",
		"console.log($label, document.readyState);",
		script("text/javascript"), script("module"),
	)
}

func pageErrorForms() []form {
	const listeners = "addEventListener('error', () => { $log; queueMicrotask(() => $log); });\naddEventListener('unhandledrejection', () => $log);"
	return append(statements(
		"Promise.reject(new Error('thrown'));",
		"const $name = Promise.reject(1); setTimeout(() => $name.catch($callback), $delay);",
		"setTimeout(() => { $body throw new Error('thrown'); }, $delay);",
		"queueMicrotask(() => { $body throw new Error('thrown'); });",
		"requestAnimationFrame(() => { $body throw new Error('thrown'); });",
		"const $name = new EventTarget(); $name.addEventListener('x', () => { $body throw new Error('thrown'); }); $name.dispatchEvent(new Event('x'));",
		"reportError(new Error('reported'));",
	), form{kind: opening, text: listeners}, form{kind: opening, text: listeners + "\naddEventListener('rejectionhandled', () => $log);"})
}

func requestForms() []form {
	const request = "const $name = new XMLHttpRequest(); "
	const states = "$name.onreadystatechange = () => console.log($label, $name.readyState); "
	const get = "$name.open('GET', '/$name'); $name.send(); "
	return append(statements(
		request+states+get,
		request+get+states+"$name.onprogress = () => $log;",
		request+"$name.onloadstart = $callback; "+get+"$name.onloadend = $callback;",
		request+get+"$name.onreadystatechange = () => { if ($name.readyState === 4) { $body } }; $name.onload = $callback;",
		request+"$name.open('GET', '/file.missing'); $name.onload = () => console.log($label, $name.status); $name.send();",
		request+get+"setTimeout(() => { $name.onload = $callback; }, $delay);",
		request+states+"$name.onload = $callback; $name.open('GET', '/$name', false); $name.send(); $log;",
		"$earlierRequest.abort();",
		request+states+get+"$name.onabort = () => $log; setTimeout(() => $name.abort(), $delay);",
	), form{kind: statement, declares: "Request", text: request + get + "$name.onabort = $callback; $name.onload = $callback;"})
}

func fetchForms() []form {
	return append(statements(
		"fetch('/a').then($callback);",
		"fetch('/a').then((response) => { $body return response.text(); }).then($callback);",
		"fetch('/file.missing').then((response) => console.log($label, response.ok));",
		"new Response('text').text().then($callback);",
		"new Response().text().then($callback);",
		"$earlierFetcher.abort();",
		"const $name = new AbortController(); fetch('/a', $name).catch($callback); $name.signal.onabort = $callback; $name.abort();",
		"const $name = new AbortController(); fetch('/a', $name).then((response) => { const read = response.text(); $name.abort(); return read; }).then(() => $log, $callback);",
	),
		form{kind: statement, declares: "Fetcher", text: "const $name = new AbortController(); fetch('/a', $name).then((response) => response.json()).then(() => $log, $callback);"},
		form{kind: promise, text: "fetch('/a')"},
		form{kind: promise, text: "fetch('/a', { signal: AbortSignal.abort() })"},
	)
}

// Asks the server for one document after another, runs each in a new frame, and posts what its probe reports.

/** @param {string} next the address that takes a report and gives the next document */
// biome-ignore lint/correctness/noUnusedVariables: the page calls it
async function runDocuments(next) {
  for (let result = null; ; ) {
    const frame = document.createElement('iframe');
    frame.srcdoc = await (await fetch(next, { method: 'POST', body: JSON.stringify(result) })).text();
    result = await new Promise((report) => {
      Object.assign(window, { report });
      document.body.append(frame);
    });
    frame.remove();
  }
}

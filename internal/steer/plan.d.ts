/** The parameter of the function that steer.go wraps turns.js in. */
declare const plan: [sort: string, number: number, lines: number][];

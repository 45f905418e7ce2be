// Changes a Map and a Set under live iterators, in steps between which the model freezes its heap.
async function exercise(collection, keys) {
  const iterators = [collection.entries()]
  for (let step = 0; step < ROUNDS; step++) {
    const seen = []
    for (let n = below(keys * 2); n > 0; n--) {
      const key = pick([below(keys), below(keys), below(keys), NaN, -0, `${below(3)}`]), action = below(step % 2 ? 12 : 20)
      if (action < 6) seen.push(+collection.delete(key))
      else if (action < 9) seen.push(String(pick(iterators).next().value))
      else if (action < 10) iterators[below(iterators.length < 4 ? iterators.length + 1 : 4)] = collection.entries()
      else if (below(keys * 10) === 0) collection.clear()
      else collection.set ? collection.set(key, n) : collection.add(key)
    }
    print(`${seen.join(' ')} → ${collection.size}: ${[...collection].join(' ')}`)
    await null
  }
}
exercise(new Map(), 5).then(() => exercise(new Map(), 150)).then(() => exercise(new Set(), 5)).then(() => exercise(new Set(), 150))

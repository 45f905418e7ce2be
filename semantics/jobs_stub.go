package semantics

type jobQueue struct{}

func (*jobQueue) save() []Value { return nil }
func (*jobQueue) load([]Value)  {}

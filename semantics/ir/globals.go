package ir

// Outside is what a program needs from its host, as far as its text shows.
type Outside struct {
	// Read and Assigned hold the names that it uses without declaring them, or asking with typeof whether they exist.
	Read, Assigned map[string]bool
	// Imports says that it imports a module.
	Imports bool
}

// Outside returns what p needs from its host.
func (p *Program) Outside() Outside {
	outside := Outside{Read: map[string]bool{}, Assigned: map[string]bool{}}
	var provided []string
	for _, f := range p.Functions {
		for _, in := range f.Code {
			switch {
			case in.Op == DeclareGlobal, in.Op == LoadGlobal && in.B != 0:
				provided = append(provided, p.Strings[in.A])
			case in.Op == LoadGlobal:
				outside.Read[p.Strings[in.A]] = true
			case in.Op == StoreGlobal:
				outside.Assigned[p.Strings[in.A]] = true
			case in.Op == Import:
				outside.Imports = true
			}
		}
	}
	for _, name := range provided {
		delete(outside.Read, name)
		delete(outside.Assigned, name)
	}
	return outside
}

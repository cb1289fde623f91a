package observe

// A ring holds the latest of some items.
type ring[T any] struct {
	items  []T
	oldest int
}

// push adds an item. If the ring was full, it returns the one that had to go.
func (r *ring[T]) push(item T, size int) (dropped T, full bool) {
	if len(r.items) < size {
		r.items = append(r.items, item)
		return dropped, false
	}
	dropped, r.items[r.oldest] = r.items[r.oldest], item
	r.oldest = (r.oldest + 1) % size
	return dropped, true
}

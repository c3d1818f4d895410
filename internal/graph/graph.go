// Package graph finds the cycles of directed graphs whose nodes are numbered from 0,
// and has the queue for shortest paths.
package graph

import "slices"

// Index is any type that numbers nodes.
type Index interface{ ~int | ~int32 }

// An Edge leads from one node to another.
type Edge[N Index] struct{ From, To N }

// A Graph lists the successors of each node.
type Graph[N Index] struct {
	starts  []int32 // those of node n are targets[starts[n]:starts[n+1]]
	targets []N
}

// New returns the graph with that many nodes, and those edges.
func New[N Index](nodes int, edges []Edge[N]) Graph[N] {
	g := Graph[N]{make([]int32, nodes+1), make([]N, len(edges))}
	for _, e := range edges {
		g.starts[e.From]++
	}
	for n := range nodes {
		g.starts[n+1] += g.starts[n]
	}
	for _, e := range slices.Backward(edges) {
		g.starts[e.From]--
		g.targets[g.starts[e.From]] = e.To
	}
	return g
}

// Successors returns the nodes that n leads to, in the order of its edges.
func (g Graph[N]) Successors(n N) []N { return g.targets[g.starts[n]:g.starts[n+1]] }

// Components numbers each node's strongly connected component, from 1, so that
// no edge leads to a higher number. It is Tarjan's algorithm, on a stack of its
// own, as a path can be very long.
func (g Graph[N]) Components() []int32 {
	type frame struct {
		node  N
		order int32 // in which the node was entered, from 1
		next  int32 // its next edge, in targets
	}
	nodes := len(g.starts) - 1
	component := make([]int32, nodes)
	low := make([]int32, nodes) // the lowest order that a node reaches among the open ones
	path := make([]frame, 0, nodes)
	open := make([]N, 0, nodes) // entered, but not yet in a component
	var entered, found int32
	enter := func(n N) {
		entered++
		low[n] = entered
		open = append(open, n)
		path = append(path, frame{n, entered, g.starts[n]})
	}
	for root := range nodes {
		if low[root] == 0 {
			enter(N(root))
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.next < g.starts[top.node+1] {
				to := g.targets[top.next]
				if low[to] == 0 {
					enter(to) // and come back to this edge
					continue
				}
				top.next++
				if component[to] == 0 {
					low[top.node] = min(low[top.node], low[to])
				}
				continue
			}
			if low[top.node] == top.order {
				found++
				for component[top.node] == 0 {
					component[open[len(open)-1]] = found
					open = open[:len(open)-1]
				}
			}
			path = path[:len(path)-1]
		}
	}
	return component
}

// Cycle returns a shortest cycle through start, from start on, or nil if there is
// none. It searches only start's component, as [Graph.Components] gave it.
func (g Graph[N]) Cycle(start N, component []int32) []N {
	before := map[N]N{}
	for queue := []N{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, to := range g.Successors(from) {
			if to == start {
				cycle := []N{from}
				for from != start {
					from = before[from]
					cycle = append(cycle, from)
				}
				slices.Reverse(cycle)
				return cycle
			}
			if _, seen := before[to]; !seen && component[to] == component[start] {
				before[to] = from
				queue = append(queue, to)
			}
		}
	}
	return nil
}

//go:build ignore

// The benchmarks of the .let files beside this one, as a Go programmer would
// write them, with ints and slices: go run bench.go NAME.
// Prints the result, and the nanoseconds that it took.
package main

import (
	"fmt"
	"os"
	"slices"
	"time"
)

func main() {
	benchmark := map[string]func() int{
		"fib":       func() int { return fib(35) },
		"loop":      loop,
		"floats":    floats,
		"sort":      func() int { return sortWith(func(s []int) []int { slices.Sort(s); return s }) },
		"mergesort": func() int { return sortWith(mergesort) },
		"effects":   effects,
		"ring":      ring,
	}[os.Args[1]]
	start := time.Now()
	result := benchmark()
	fmt.Println(result, time.Since(start).Nanoseconds())
}

func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

func loop() int {
	total := 1
	for i := 100_000_000; i > 0; i-- {
		total = (total + i*3) % 1_000_003
	}
	return total
}

func floats() (steps int) {
	for i := range 1_000_000 {
		a, b := float64(i%1000)/400-2, float64(i)/400000-1.25
		for x, y, n := 0.0, 0.0, 0; n < 200 && float64(x*x)+float64(y*y) <= 4; n++ {
			x, y = float64(x*x)-float64(y*y)+a, float64(2*x*y)+b
			steps++
		}
	}
	return steps
}

func sortWith(sort func([]int) []int) int {
	var numbers []int
	for seed := 1; len(numbers) < 100_000; seed = seed * 48271 % 2147483647 {
		numbers = append(numbers, seed)
	}
	total := 0
	for _, n := range sort(numbers) {
		total = (total*31 + n) % 1_000_003
	}
	return total
}

func mergesort(numbers []int) []int {
	if len(numbers) < 2 {
		return numbers
	}
	left, right := mergesort(numbers[:len(numbers)/2]), mergesort(numbers[len(numbers)/2:])
	done := make([]int, 0, len(numbers))
	for len(left) > 0 && len(right) > 0 {
		if left[0] <= right[0] {
			done, left = append(done, left[0]), left[1:]
		} else {
			done, right = append(done, right[0]), right[1:]
		}
	}
	return append(append(done, left...), right...)
}

// A handler that resumes at once is a function on a stack of handlers.
type handler struct {
	effect string
	run    func(int) int
	outer  *handler
}

var handlers *handler

func perform(effect string, argument int) int {
	h := handlers
	for h.effect != effect {
		h = h.outer
	}
	return h.run(argument)
}

func effects() int {
	handlers = &handler{effect: "ask", run: func(n int) int { return n % 7 }}
	total := 0
	for i := 1_000_000; i > 0; i-- {
		total += perform("ask", i)
	}
	return total
}

func ring() int {
	home := make(chan int, 1)
	first := home
	for range 9_999 {
		inbox, next := make(chan int, 1), first
		go func() {
			for range 100 {
				next <- <-inbox + 1
			}
		}()
		first = inbox
	}
	n := 0
	for range 100 {
		first <- n + 1
		n = <-home
	}
	return n
}

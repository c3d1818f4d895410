#!/bin/sh
# Reproduces the figures in docs/performance.md, in about ten minutes.
# Peers that are not installed are left out: gcc with bison and re2c, python3, erlc.
# The JSON benchmarks need zstd.
set -eu
cd "$(dirname "$0")/.."

bench() { # PACKAGE PATTERN ROUNDS [FLAG...]
  package=$1 pattern=$2 rounds=$3
  shift 3
  go test -C "$package" -run '^$' -bench "$pattern" -benchtime "${rounds}x" "$@" | grep -E '^(Benchmark|FAIL|---| )'
}

bench ./tests 'GoTree|JSONTree|PythonTree|PythonWalk|OneLine' 5
GOROOT=$(go env GOROOT) bench ./examples/golang Scan 3
bench ./tests 'Benchmark(Lex|Parse|ParseFiles|Start)$' 9
bench ./tests 'CompileRules|LSPEdit' 300
bench ./internal/yacc/driver Loop 9
bench ./internal/yacc/play/browser Edit 100
bench ./tests JSONActions 5
bench ./tests Mistake 2000
bench ./tests Garbage 3
bench ./internal/repair Slip 2000
bench ./internal/repair LayoutGarbage 3
go test ./internal/repair -run Rates -v | grep '%'
go test ./tests -run 'Mistake|Restore' -v | grep '%'
bench ./internal/letlang/compiler/check 'Check|Modules|Declarations' 10 -cpu 1
bench ./internal/letlang/format Format 20 -cpu 1
bench ./tests CheckLarge 2
bench ./tests 'BenchmarkRun$/^(fib|loop|floats|log|jsonl|sort)$' 5
bench ./tests 'BenchmarkRun$/(mergesort|avl|count|words|dijkstra|effects|ring)' 15
bench ./tests 'Rebuild|IdleProcesses' 5

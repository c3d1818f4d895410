module github.com/letlang-go/letc/internal/yacc/play/browser

go 1.26.0

require (
	github.com/chromedp/cdproto v0.161.4
	github.com/chromedp/chromedp v0.24.8
)

require (
	github.com/go-json-experiment/json v0.0.0-20260623181947-01eb4420fa68 // indirect
	github.com/letlang-go/letc v0.0.0
)

replace github.com/letlang-go/letc => ../../../..

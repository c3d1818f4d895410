package main

import (
	"os"

	"github.com/letlang-go/letc/source"
)

func Example() {
	os.Args = []string{"sql", "testdata/sample.txt"}
	main()
	// Output:
	// testdata/sample.txt:2:14: creates "orders"
	// testdata/sample.txt:4:42: refers to "customers"
	// testdata/sample.txt:9:13: changes "orders"
	// testdata/sample.txt:12:8: changes "orders"
	// testdata/sample.txt:13:35: reads "Loyal Customers"
	// testdata/sample.txt:16:6: reads "customers"
	// testdata/sample.txt:17:11: reads "orders"
}

func Example_mistakes() {
	file := source.NewFile("in", []byte("DELETE FROM Users;\nUPDATE \"a\"\"B\" SET x = (1;\nDELETE FROM;"))
	describe(os.Stdout, file).WriteShort(os.Stdout)
	// Output:
	// in:1:13: changes "users"
	// in:2:8: changes "a\"B"
	// in:1:13: warning[every-row]: with no `where`, this changes every row
	// in:2:8: warning[every-row]: with no `where`, this changes every row
	// in:2:25: error[syntax]: missing `)`
	// in:3:12: error[syntax]: expected a name, found `;`
}

package lalr

import (
	"errors"
	"io"
	"reflect"
	"regexp"
	"unsafe"
)

var (
	errorType = reflect.TypeFor[error]()
	errorName = regexp.MustCompile(`(?i)^(first|last|lex|parse|syntax)?_?err(or)?s?_?(msg|message)?s?$`)
)

// StoredError returns the error that a goyacc lexer has kept, or nil. The lexer is a pointer to a
// struct of any type. A field of that, or of a struct that it embeds, holds an error if its type is
// one, or if it is a string with a name such as err or lastError. Of a slice the last item counts.
// [io.EOF] is no error.
//
// A parser made by letyacc -repair calls it, unless it is told where its lexer keeps errors.
func StoredError(lexer interface{ Error(string) }) error { return storedIn(reflect.ValueOf(lexer)) }

func storedIn(lexer reflect.Value) error {
	if lexer = reflect.Indirect(lexer); lexer.Kind() != reflect.Struct || !lexer.CanAddr() {
		return nil
	}
	for i := range lexer.NumField() {
		if lexer.Field(i).IsZero() {
			continue
		}
		field := lexer.Type().Field(i)
		value := reflect.NewAt(field.Type, unsafe.Pointer(lexer.Field(i).UnsafeAddr())).Elem() // so that an unexported field can be read
		if value.Kind() == reflect.Slice && value.Len() > 0 {
			value = value.Index(value.Len() - 1)
		}
		var err error
		switch {
		case value.Kind() == reflect.Slice: // an empty list of errors may be an error by its type
		case value.Type().Implements(errorType):
			err, _ = value.Interface().(error)
		case value.CanAddr() && value.Addr().Type().Implements(errorType):
			err, _ = value.Addr().Interface().(error)
		case value.Kind() == reflect.String && errorName.MatchString(field.Name):
			err = errors.New(value.String())
		case field.Anonymous:
			err = storedIn(value)
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

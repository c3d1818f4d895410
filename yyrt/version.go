package yyrt

// Version2OrElseRunGoGenerate is mentioned by each generated parser, so that the
// compiler refuses one that does not suit this runtime, and shows this name.
// Raise the number in each release that needs parsers to be generated again.
const Version2OrElseRunGoGenerate = true

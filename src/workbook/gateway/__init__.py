"""A loopback server that speaks Bedrock's APIs and answers from a cassette, AWS or a local model."""

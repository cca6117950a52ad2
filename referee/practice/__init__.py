"""Practice at signed sums, and what a pupil's sums show. docs/practice.md describes both."""

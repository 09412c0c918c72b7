"""The application layer: the use cases in `use_cases`, and the parts that they share."""

shows: A filled box and an unknown one are refused.
exercises:
  - category-refusal/filled
  - category-refusal/filled-with-zero
  - category-refusal/unknown

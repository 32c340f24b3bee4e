sharp_cases = [
    Case(input={"start": "14:15", "end": "15:00", "people": 8}, expected_output="Fuji"),
]

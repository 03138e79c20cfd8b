CREATE TABLE person (
    id BIGINT PRIMARY KEY,
    first_name VARCHAR(50) NOT NULL,
    last_name VARCHAR(50) NOT NULL,
    city VARCHAR(50)
);

INSERT INTO person VALUES (1, 'Ada', 'Lovelace', 'London');

CREATE TABLE product (
    sku         VARCHAR(20) PRIMARY KEY,
    name        VARCHAR(100) NOT NULL,
    category    VARCHAR(20) NOT NULL,
    price_cents BIGINT NOT NULL,
    stock       INTEGER NOT NULL CHECK (stock >= 0)
);

CREATE TABLE retired_product (
    sku         VARCHAR(20) PRIMARY KEY,
    name        VARCHAR(100) NOT NULL,
    category    VARCHAR(20) NOT NULL,
    price_cents BIGINT NOT NULL,
    stock       INTEGER NOT NULL
);

CREATE TABLE customer (
    id        BIGINT PRIMARY KEY,
    full_name VARCHAR(100) NOT NULL,
    email     VARCHAR(100) NOT NULL UNIQUE,
    birthday  DATE
);

CREATE TABLE purchase (
    id          BIGINT PRIMARY KEY,
    customer_id BIGINT NOT NULL REFERENCES customer (id),
    placed_on   DATE NOT NULL
);

CREATE TABLE purchase_line (
    purchase_id BIGINT NOT NULL REFERENCES purchase (id),
    sku         VARCHAR(20) NOT NULL REFERENCES product (sku),
    quantity    INTEGER NOT NULL,
    price_cents BIGINT NOT NULL,
    PRIMARY KEY (purchase_id, sku)
);

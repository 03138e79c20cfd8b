INSERT INTO product (sku, name, category, price_cents, stock) VALUES
    ('HAR-250', 'Harrar, 250 g', 'COFFEE', 1250, 40),
    ('ESP-500', 'House espresso, 500 g', 'COFFEE', 1690, 65),
    ('MOK-003', 'Stovetop espresso pot', 'BREWER', 2900, 12),
    ('DRP-002', 'Ceramic dripper', 'BREWER', 2200, 18),
    ('GRD-001', 'Hand grinder', 'GRINDER', 7400, 3);

INSERT INTO retired_product (sku, name, category, price_cents, stock) VALUES
    ('JAV-250', 'Old Java, 250 g', 'COFFEE', 1390, 0),
    ('DEC-250', 'Decaf blend, 250 g', 'COFFEE', 990, 0),
    ('SYP-001', 'Glass syphon', 'BREWER', 8900, 0);

INSERT INTO customer (id, full_name, email, birthday, ship_street, ship_city) VALUES
    (1, 'Zoë Martin', 'zoe@example.com', '1991-04-18', '12 rue Sala', 'Lyon'),
    (2, 'Tomás Silva', 'tomas@example.com', NULL, NULL, NULL),
    (3, 'Mei Chen', 'mei@example.com', '1985-11-02', NULL, NULL);

INSERT INTO purchase (id, customer_id, placed_on) VALUES
    (1, 1, '2026-03-02'),
    (2, 2, '2026-03-02'),
    (3, 1, '2026-03-09');

INSERT INTO purchase_line (purchase_id, sku, quantity, price_cents) VALUES
    (1, 'HAR-250', 2, 1250),
    (1, 'DRP-002', 1, 2200),
    (2, 'GRD-001', 1, 7400),
    (3, 'ESP-500', 2, 1690);

package cards;

import lombok.Builder;
import lombok.Value;

@Value
@Builder
public class Card {
    String name;
    String surname;
}

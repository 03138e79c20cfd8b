package cards;

import lombok.Builder;
import lombok.Value;

@Value
@Builder
public class Filter {
    String city;
}
